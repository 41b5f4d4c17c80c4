package dev.coffer.coordination;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coffer.encoding.Json;
import dev.coffer.encoding.RandomId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of a cluster at one moment.
 *
 * @param members by name
 */
public record Roster(List<Member> members, @Nullable RandomId leaderId) {
    static final Roster EMPTY = new Roster(List.of(), null);
    static final String LEADER = "leader";

    static Roster read(Session session, Term term) {
        Board.Reply reply = session.run(
                term, new Board.Read(Board.Range.under(Term.MEMBERS)), new Board.Read(Board.Range.of(LEADER)));
        return new Roster(
                reply.under(Term.MEMBERS).values().stream()
                        .map(text -> Json.decode(text.getBytes(UTF_8), Member.class))
                        .sorted(Comparator.comparing(Member::name))
                        .toList(),
                reply.value(LEADER).map(RandomId::of).orElse(null));
    }

    public Optional<Member> find(RandomId id) {
        return members.stream().filter(member -> member.id().equals(id)).findAny();
    }

    /** The node that does the maintenance, and starts what is scheduled. */
    public Optional<Member> leader() {
        return Optional.ofNullable(leaderId).flatMap(this::find);
    }
}
