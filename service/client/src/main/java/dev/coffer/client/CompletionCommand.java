package dev.coffer.client;

import dev.coffer.client.command.ClientCommand;
import dev.coffer.client.command.Exit;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        header = "Print a completion script for bash or zsh.",
        footer = "%n  source <(coffer completion)")
final class CompletionCommand extends ClientCommand {
    @Override
    public Integer call() {
        AutoComplete.bash("coffer", spec().root().commandLine()).lines().forEach(screen()::print);
        return Exit.DONE;
    }
}
