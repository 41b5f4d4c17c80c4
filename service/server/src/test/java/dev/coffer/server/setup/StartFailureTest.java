package dev.coffer.server.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class StartFailureTest {
    @Test
    void aMistakeInYamlIsPlacedButItsLineIsNotQuoted() {
        Throwable failure = catchThrowable(() -> new Yaml().load("source:\n  password: hunter2: x\n"));

        assertThat(StartFailure.describe(failure))
                .isEqualTo("coffer.yaml is not valid YAML at line 2, column 20: mapping values are not allowed here.");
    }
}
