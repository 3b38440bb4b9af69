package dev.foldsmith.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Ends a command with its message and exit status 1. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Failure(String message) {
        super(message, null, false, false);
    }

    /** The file and the cause, which some exceptions tell only by their class. */
    static String describe(IOException problem) {
        return problem.getMessage()
                + switch (problem) {
                    case NoSuchFileException _ -> ": no such file or folder";
                    case AccessDeniedException _ -> ": permission denied";
                    case FileAlreadyExistsException _ -> ": a file is in the way";
                    default -> "";
                };
    }
}
