package dev.coffer.server.source;

import dev.coffer.error.InvalidInputException;
import dev.coffer.files.AllowedPaths;
import dev.coffer.server.api.CommandSourceJson;
import dev.coffer.server.api.DirectorySourceJson;
import dev.coffer.server.api.HooksJson;
import dev.coffer.server.api.JobSettingsJson;
import dev.coffer.server.api.MysqlSourceJson;
import dev.coffer.server.api.PostgresSourceJson;
import dev.coffer.server.api.QemuSourceJson;
import dev.coffer.server.api.SourceJson;
import dev.coffer.server.api.SqliteSourceJson;
import dev.coffer.server.api.SshSourceJson;
import dev.coffer.server.job.Job;
import dev.coffer.server.job.SettingsCheck;
import dev.coffer.server.setup.ServerFolders;
import dev.coffer.server.setup.Settings;
import java.util.random.RandomGenerator;
import org.springframework.stereotype.Component;

/** The one way from a job's settings to its source and hooks, so that saving, testing and running check alike. */
@Component
final class Sources implements SettingsCheck {
    private final AllowedPaths paths;
    private final AllowedHosts hosts;
    private final Commands commands;
    private final String caFile;
    private final RandomGenerator random;

    Sources(Settings settings, ServerFolders folders, RandomGenerator random) {
        this.paths = folders.sources();
        this.hosts = new AllowedHosts(settings.sources().allowedHosts());
        this.commands = new Commands(settings.sources().commands());
        this.caFile = settings.sources().caFile();
        this.random = random;
    }

    @Override
    public void check(JobSettingsJson changed) {
        if (changed.getSource() != null) {
            var unused = of(changed.getSource());
        }
        if (changed.getHooks() != null) {
            var unused = hooks(changed.getHooks());
        }
    }

    Source of(Job job) {
        SourceJson source = job.settings().source();
        if (source == null) {
            throw new InvalidInputException("The job " + job.name() + " has no source. Give it one, or upload to it.");
        }
        return of(source);
    }

    Source of(SourceJson source) {
        return switch (source) {
            case DirectorySourceJson json -> new DirectorySource(json, paths);
            case PostgresSourceJson json -> new PostgresSource(json, hosts, caFile);
            case MysqlSourceJson json -> new MysqlSource(json, hosts, caFile);
            case SqliteSourceJson json -> new SqliteSource(json, paths);
            case QemuSourceJson json -> new QemuSource(json, paths, random);
            case SshSourceJson json -> new SshSource(json, hosts, commands);
            case CommandSourceJson json -> new CommandSource(json, commands);
        };
    }

    Hooks hooks(HooksJson json) {
        return new Hooks(json, commands);
    }
}
