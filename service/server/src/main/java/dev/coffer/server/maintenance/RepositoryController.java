package dev.coffer.server.maintenance;

import dev.coffer.repository.Repository;
import dev.coffer.server.api.GrowthJson;
import dev.coffer.server.api.RepositoryJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/repository")
class RepositoryController {
    private final Repository repository;
    private final RepositoryView view;
    private final Growth growth;

    RepositoryController(Repository repository, RepositoryView view, Growth growth) {
        this.repository = repository;
        this.view = view;
        this.growth = growth;
    }

    @GetMapping
    RepositoryJson get(@AuthenticationPrincipal Caller caller) {
        caller.requireEverywhere(Scope.MONITOR);
        return view.toJson();
    }

    @GetMapping("/growth")
    GrowthJson growth(@AuthenticationPrincipal Caller caller) {
        caller.requireEverywhere(Scope.MONITOR);
        return growth.toJson();
    }

    @PostMapping("/confirm")
    RepositoryJson confirm(@AuthenticationPrincipal Caller caller) {
        caller.requireEverywhere(Scope.ADMIN);
        repository.confirm();
        return view.toJson();
    }
}
