package dev.foldsmith.service.orchestrator.store;

import com.mongodb.MongoException;
import com.mongodb.MongoIncompatibleDriverException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoServerException;
import java.util.Optional;
import java.util.Set;

/** Tells the errors of the database that waiting cannot mend. Any that is not known here is waited out. */
final class DatabaseErrors {
    private static final int UNAUTHORIZED = 13;
    private static final int AUTHENTICATION_FAILED = 18;
    /**
     * The codes of a call that is itself wrong: BadValue, FailedToParse, TypeMismatch, CommandNotFound, InvalidNamespace, the two
     * conflicts of indexes, DocumentValidationFailure, BSONObjectTooLarge and DatabaseDifferCase.
     */
    private static final Set<Integer> WRONG_CALL = Set.of(2, 9, 14, 59, 73, 85, 86, 121, 10_334, 13_297);

    private DatabaseErrors() {}

    /** Why the database takes no call of this service, in words that hold no credential. */
    static Optional<String> refusal(RuntimeException failure) {
        Throwable cause = failure instanceof MongoSecurityException ? failure.getCause() : failure;
        if (failure instanceof MongoIncompatibleDriverException) {
            return Optional.of("MongoDB is of a version that the driver does not support");
        }
        return switch (cause instanceof MongoServerException server ? server.getCode() : 0) {
            case AUTHENTICATION_FAILED ->
                Optional.of(
                        "MongoDB refuses the user name or the password: check QUARKUS_MONGODB_CREDENTIALS_USERNAME, _PASSWORD and _AUTH_SOURCE");
            case UNAUTHORIZED ->
                Optional.of(
                        "MongoDB wants a user with the role readWrite on the database: see QUARKUS_MONGODB_CREDENTIALS_USERNAME");
            default -> Optional.empty();
        };
    }

    static boolean mayPass(RuntimeException failure) {
        return failure instanceof MongoException
                && !(failure instanceof MongoServerException server && WRONG_CALL.contains(server.getCode()));
    }
}
