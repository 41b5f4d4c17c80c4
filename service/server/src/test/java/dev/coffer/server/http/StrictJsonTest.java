package dev.coffer.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coffer.server.api.JobSettingsJson;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class StrictJsonTest {
    @Test
    void aNumberOutOfRangeNamesItsField() {
        byte[] json = "{\"retry\": {\"retries\": 99999999999}}".getBytes(UTF_8);

        assertThatThrownBy(() -> StrictJson.parse(json, JobSettingsJson.class))
                .hasMessageStartingWith("The field retry.retries ");
        assertThatThrownBy(() -> StrictJson.fromTree(StrictJson.parse(json, ObjectNode.class), JobSettingsJson.class))
                .hasMessageStartingWith("The field retry.retries ");
    }
}
