package dev.coffer.server.notification;

import static java.util.Objects.requireNonNullElse;

import dev.coffer.server.api.ChannelJson;
import dev.coffer.server.api.ChannelListJson;
import dev.coffer.server.api.TestResultJson;
import dev.coffer.server.auth.Caller;
import dev.coffer.server.auth.Scope;
import dev.coffer.server.http.JsonBody;
import dev.coffer.server.peers.Forwarding;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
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
@RequestMapping("/api/v1/channels")
class ChannelController {
    private final Forwarding forwarding;
    private final Channels channels;
    private final Lines lines;

    ChannelController(Channels channels, Lines lines, Forwarding forwarding) {
        this.forwarding = forwarding;
        this.channels = channels;
        this.lines = lines;
    }

    @GetMapping
    ResponseEntity<?> list(@AuthenticationPrincipal Caller caller, ServerHttpRequest request) {
        caller.requireEverywhere(Scope.MONITOR);
        return forwarding.toLeader(
                request,
                () -> new ChannelListJson()
                        .items(channels.all().stream().map(this::toJson).toList()));
    }

    @GetMapping("/{channel}")
    ResponseEntity<?> get(
            @AuthenticationPrincipal Caller caller, @PathVariable String channel, ServerHttpRequest request) {
        caller.requireEverywhere(Scope.MONITOR);
        return forwarding.toLeader(request, () -> toJson(channels.get(channel)));
    }

    @PutMapping("/{channel}")
    ResponseEntity<ChannelJson> put(
            @AuthenticationPrincipal Caller caller, @PathVariable String channel, ServerHttpRequest request) {
        caller.requireEverywhere(Scope.ADMIN);
        boolean made = channels.put(channel, JsonBody.read(request, ChannelJson.class));
        lines.to(channel).forgetFault();
        return ResponseEntity.status(made ? HttpStatus.CREATED : HttpStatus.OK)
                .contentType(MediaType.APPLICATION_JSON)
                .body(toJson(channels.get(channel)));
    }

    @DeleteMapping("/{channel}")
    ResponseEntity<Void> delete(@AuthenticationPrincipal Caller caller, @PathVariable String channel) {
        caller.requireEverywhere(Scope.ADMIN);
        channels.delete(channel);
        lines.remove(channel);
        return ResponseEntity.noContent().build();
    }

    @PostMapping("/{channel}/test")
    ResponseEntity<?> test(
            @AuthenticationPrincipal Caller caller, @PathVariable String channel, ServerHttpRequest request) {
        caller.requireEverywhere(Scope.ADMIN);
        return forwarding.toLeader(request, () -> sendTestTo(channels.get(channel)));
    }

    private TestResultJson sendTestTo(Channel target) {
        String fault = lines.test(target).fault();
        return new TestResultJson()
                .ok(fault == null)
                .detail(requireNonNullElse(fault, target.host() + " accepted the notification."));
    }

    private ChannelJson toJson(Channel channel) {
        return channel.toJson()
                .lastError(
                        lines.to(channel.name()).fault().map(Line.Fault::detail).orElse(null));
    }
}
