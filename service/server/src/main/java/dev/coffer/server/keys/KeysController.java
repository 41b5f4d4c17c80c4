package dev.coffer.server.keys;

import dev.coffer.crypto.Passphrase;
import dev.coffer.encoding.RandomId;
import dev.coffer.encoding.Spelling;
import dev.coffer.error.NotFoundException;
import dev.coffer.repository.Keys;
import dev.coffer.repository.Repository;
import dev.coffer.server.api.NewPassphraseJson;
import dev.coffer.server.api.PassphraseJson;
import dev.coffer.server.api.PassphraseListJson;
import dev.coffer.server.api.RepositoryJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.http.Remark;
import dev.coffer.server.maintenance.RepositoryView;
import dev.coffer.server.setup.Secrets;
import java.util.random.RandomGenerator;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;

@RestController
@RequestMapping("/api/v1")
class KeysController {
    private final Keys keys;
    private final RepositoryView view;
    private final RandomGenerator random;

    KeysController(Repository repository, RepositoryView view, RandomGenerator random) {
        this.keys = repository.keys();
        this.view = view;
        this.random = random;
    }

    @GetMapping("/passphrases")
    PassphraseListJson list(@AuthenticationPrincipal Caller caller) {
        caller.requireEverywhere(Scope.ADMIN);
        return new PassphraseListJson()
                .items(keys.passphrases().stream().map(this::toJson).toList());
    }

    @PostMapping("/passphrases")
    @ResponseStatus(HttpStatus.CREATED)
    PassphraseJson add(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        caller.requireEverywhere(Scope.ADMIN);
        NewPassphraseJson json = JsonBody.read(exchange.getRequest(), NewPassphraseJson.class);
        String given = json.getPassphrase();
        String text = given == null ? Secrets.draw(random) : given;
        Passphrase added = keys.add(JsonBody.required("name", json.getName()), text);
        Remark.add(
                exchange,
                null,
                "Added the passphrase %s, %s."
                        .formatted(Spelling.quote(added.name()), added.slot().id()));
        return toJson(added).passphrase(given == null ? text : null);
    }

    @DeleteMapping("/passphrases/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void remove(@AuthenticationPrincipal Caller caller, @PathVariable String id) {
        caller.requireEverywhere(Scope.ADMIN);
        keys.remove(RandomId.parse(id)
                .orElseThrow(() -> new NotFoundException("There is no passphrase " + Spelling.quote(id) + ".")));
    }

    @PostMapping("/sealing-key/rotate")
    RepositoryJson rotate(@AuthenticationPrincipal Caller caller) {
        caller.requireEverywhere(Scope.ADMIN);
        keys.rotate();
        return view.toJson();
    }

    private PassphraseJson toJson(Passphrase passphrase) {
        return new PassphraseJson()
                .id(passphrase.slot().id().toString())
                .name(passphrase.name().isEmpty() ? null : passphrase.name())
                .createdAt(passphrase.createdAt())
                .inUse(passphrase.slot().id().equals(keys.inUse()));
    }
}
