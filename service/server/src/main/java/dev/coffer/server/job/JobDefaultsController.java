package dev.coffer.server.job;

import dev.coffer.server.api.JobDefaultsJson;
import dev.coffer.server.api.JobDefaultsListJson;
import dev.coffer.server.api.JobSettingsJson;
import dev.coffer.server.api.SettingsPreviewJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.JsonBody;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/job-defaults")
class JobDefaultsController {
    private final JobDefaults defaults;
    private final JobEditor editor;
    private final Declarations declarations;

    JobDefaultsController(JobDefaults defaults, JobEditor editor, Declarations declarations) {
        this.defaults = defaults;
        this.editor = editor;
        this.declarations = declarations;
    }

    @GetMapping
    JobDefaultsListJson list(@AuthenticationPrincipal Caller caller) {
        caller.requireEverywhere(Scope.MONITOR);
        return new JobDefaultsListJson()
                .items(defaults.all().reversed().stream().map(this::toJson).toList());
    }

    @PutMapping("/{pattern}")
    JobDefaultsJson put(
            @AuthenticationPrincipal Caller caller, @PathVariable String pattern, ServerHttpRequest request) {
        JobDefaults.Rule rule = ruleIn(caller, pattern, request);
        editor.putDefaults(rule);
        return toJson(rule);
    }

    @PostMapping("/{pattern}/preview")
    SettingsPreviewJson preview(
            @AuthenticationPrincipal Caller caller, @PathVariable String pattern, ServerHttpRequest request) {
        List<String> changed = List.copyOf(editor.checkDefaults(ruleIn(caller, pattern, request)));
        return new SettingsPreviewJson()
                .exists(defaults.find(pattern).isPresent())
                .changed(changed);
    }

    @DeleteMapping("/{pattern}")
    ResponseEntity<Void> delete(@AuthenticationPrincipal Caller caller, @PathVariable String pattern) {
        caller.requireEverywhere(Scope.ADMIN);
        declarations.refuseIfDefaults(pattern);
        editor.deleteDefaults(pattern);
        return ResponseEntity.noContent().build();
    }

    private JobDefaultsJson toJson(JobDefaults.Rule rule) {
        return new JobDefaultsJson()
                .pattern(rule.pattern())
                .settings(rule.settings())
                .declared(declarations.hasDefaults(rule.pattern()));
    }

    private JobDefaults.Rule ruleIn(Caller caller, String pattern, ServerHttpRequest request) {
        caller.requireEverywhere(Scope.ADMIN);
        declarations.refuseIfDefaults(pattern);
        return new JobDefaults.Rule(pattern, JsonBody.read(request, JobSettingsJson.class));
    }
}
