package dev.coffer.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.coffer.server.http.Accepts;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.bind.annotation.RequestMapping;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Compares each route, as its method, path and query parameters, between the controllers and the spec. */
class RoutesMatchSpecTest {
    @Test
    void theControllersHaveTheRoutesOfTheSpecAndNoOthers() throws IOException {
        assertThat(routesOfControllers()).isNotEmpty().containsExactlyInAnyOrderElementsOf(routesOfSpec());
    }

    private static List<String> routesOfControllers() {
        List<String> routes = new ArrayList<>();
        for (JavaClass controller : FeaturesTest.SERVER) {
            RequestMapping base = controller.reflect().getAnnotation(RequestMapping.class);
            for (Method handler : controller.reflect().getDeclaredMethods()) {
                RequestMapping mapping = AnnotatedElementUtils.findMergedAnnotation(handler, RequestMapping.class);
                if (mapping == null || controller.getPackageName().endsWith(".dav")) {
                    continue;
                }
                String path = (base == null ? "" : String.join("|", base.value())) + String.join("|", mapping.path());
                List<String> query = Arrays.stream(handler.getParameters())
                        .filter(parameter -> parameter.isAnnotationPresent(Accepts.class))
                        .flatMap(parameter -> Arrays.stream(
                                parameter.getAnnotation(Accepts.class).value()))
                        .toList();
                assertThat(mapping.method()).as(path).isNotEmpty();
                Arrays.stream(mapping.method())
                        .forEach(method -> routes.add(route(method.name(), path, query.stream())));
            }
        }
        return routes;
    }

    private static List<String> routesOfSpec() throws IOException {
        JsonNode spec = new JsonMapper()
                .valueToTree(new Yaml().load(new ClassPathResource("openapi/coffer.yaml").getContentAsString(UTF_8)));
        List<String> routes = new ArrayList<>();
        spec.get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (operation.has("operationId")) {
                        Stream<String> query = operation
                                .path("parameters")
                                .valueStream()
                                .map(parameter -> parameter.has("$ref")
                                        ? spec.at(
                                                parameter.get("$ref").asString().substring(1))
                                        : parameter)
                                .filter(parameter ->
                                        parameter.get("in").asString().equals("query"))
                                .map(parameter -> parameter.get("name").asString());
                        routes.add(route(method, spec.at("/servers/0/url").asString() + path, query));
                    }
                }));
        return routes;
    }

    private static String route(String method, String path, Stream<String> query) {
        return method.toUpperCase(Locale.ROOT) + " " + path + " "
                + query.sorted().toList();
    }
}
