package dev.foldsmith.workflow;

/** Names one piece of work: a job, a round of it, and an item in that round. A round's opening request is item 0. */
public record Ticket(String job, int round, int item) {
    public Ticket forItem(int other) {
        return new Ticket(job, round, other);
    }
}
