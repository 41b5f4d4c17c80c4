package dev.coffer.server.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import org.springframework.http.CacheControl;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/recovery-kit")
class RecoveryKitController {
    private final RecoveryKit kit;

    RecoveryKitController(RecoveryKit kit) {
        this.kit = kit;
    }

    /** As an attachment, it is a download to the audit log. */
    @GetMapping
    ResponseEntity<String> download(@AuthenticationPrincipal Caller caller) {
        caller.requireEverywhere(Scope.ADMIN);
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.TEXT_PLAIN, UTF_8))
                .cacheControl(CacheControl.noStore())
                .header(
                        HttpHeaders.CONTENT_DISPOSITION,
                        ContentDisposition.attachment()
                                .filename(kit.fileName())
                                .build()
                                .toString())
                .body(kit.text());
    }

    @PostMapping("/confirm")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void confirm(@AuthenticationPrincipal Caller caller) {
        caller.requireEverywhere(Scope.ADMIN);
        kit.confirm(caller);
    }
}
