package dev.coffer.client.doctor;

/** What one check found. */
record Check(String check, boolean ok, String detail) {}
