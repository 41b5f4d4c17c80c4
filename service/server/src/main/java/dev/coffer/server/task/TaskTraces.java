package dev.coffer.server.task;

import dev.coffer.server.job.Failures;
import dev.coffer.server.job.Jobs;
import dev.coffer.tree.PathPatterns;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** What tasks and failed backups have said about erased paths. */
@Component
public final class TaskTraces {
    private final TaskRunner runner;
    private final Jobs jobs;
    private final Failures failures;

    TaskTraces(TaskRunner runner, Jobs jobs, Failures failures) {
        this.runner = runner;
        this.jobs = jobs;
        this.failures = failures;
    }

    /** For a node on which the erase does not run. */
    public void forgetInMemory(Predicate<String> ofJobs, PathPatterns erased) {
        runner.redactKnown(new Redaction(ofJobs, erased));
    }

    public void forget(Predicate<String> ofJobs, PathPatterns erased) {
        Redaction redaction = new Redaction(ofJobs, erased);
        runner.redact(redaction);
        jobs.names().stream()
                .filter(ofJobs)
                .flatMap(name -> jobs.find(name).stream())
                .filter(job -> failures.last(job)
                        .filter(failure -> erased.mayBeNamedIn(failure.detail()))
                        .isPresent())
                .forEach(job -> failures.reword(job, Redaction.ERASED));
    }
}
