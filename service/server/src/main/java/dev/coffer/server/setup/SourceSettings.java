package dev.coffer.server.setup;

import java.util.List;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** What the operator lets jobs read. */
public record SourceSettings(@DefaultValue List<String> allowedPaths) {}
