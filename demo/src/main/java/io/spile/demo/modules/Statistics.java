package io.spile.demo.modules;

/**
 * The load on a demo system since its start or the last reset.
 *
 * @param calls of the table readers, refused ones included
 * @param rowsRead from the database, skipped ones included, and those of a pooled or cluster table that was counted
 * @param connections those open now
 * @param logonAttempts refused ones included
 */
public record Statistics(long calls, long rowsRead, long bytesSent, int connections, long logonAttempts) {}
