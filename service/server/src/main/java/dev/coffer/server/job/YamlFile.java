package dev.coffer.server.job;

import dev.coffer.error.SetupException;
import dev.coffer.server.http.StrictJson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;
import tools.jackson.databind.JsonNode;

/** Reads YAML as JSON. Jackson's own reader would take the alias {@code *name} for the text "name". */
final class YamlFile {
    /** Leaves {@code no}, {@code 007}, {@code 1.10} and dates as the text that they are. */
    private static final class FewTypes extends Resolver {
        @Override
        protected void addImplicitResolvers() {
            addImplicitResolver(Tag.BOOL, Pattern.compile("true|True|TRUE|false|False|FALSE"), "tTfF");
            addImplicitResolver(Tag.INT, Pattern.compile("0|-?[1-9][0-9]*"), "-0123456789");
            addImplicitResolver(Tag.NULL, NULL, "~nN\0");
            addImplicitResolver(Tag.NULL, EMPTY, null);
            addImplicitResolver(Tag.MERGE, MERGE, "<");
        }
    }

    private YamlFile() {}

    /** A file that is missing or empty has no members. */
    static JsonNode read(Path path) {
        if (!Files.exists(path)) {
            return StrictJson.toTree(Map.of());
        }
        LoaderOptions options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE); // Each job may use one, and the file is the operator's.
        DumperOptions unused = new DumperOptions();
        Yaml yaml = new Yaml(new SafeConstructor(options), new Representer(unused), unused, options, new FewTypes());
        try (InputStream in = Files.newInputStream(path)) {
            Object root = yaml.load(in);
            if (root != null && !(root instanceof Map)) {
                throw new SetupException(path + " must have sections, not be a list or a value.");
            }
            return StrictJson.toTree(root == null ? Map.of() : root);
        } catch (IOException e) {
            throw new SetupException(path + " cannot be read: " + e);
        }
    }
}
