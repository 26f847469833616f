package io.spile.connectors.bw.query;

import io.spile.rfc.Structure;
import io.spile.spi.scan.SourceException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something that can lie on an axis. Key figures are the members of one characteristic, a structure.
 *
 * @param abapType the letter of its keys' type
 */
public record Characteristic(
        int id,
        String name,
        String text,
        String abapType,
        boolean navigable,
        boolean isStructure,
        boolean holdsKeyFigures,
        List<Attribute> attributes,
        List<Member> members) {

    public record Attribute(String name, String text, String abapType) {}

    /**
     * @param id unique only within its structure
     * @param name its technical name, or its text where it has none
     * @param basedOn the InfoObject behind it, if there is one
     * @param nested whether it lies under another member, so that BW may fold it away
     */
    public record Member(int id, String uid, String name, String text, String basedOn, boolean nested) {}

    public static Characteristic of(Structure row) {
        return new Characteristic(
                row.integer("ID"),
                row.text("NAME"),
                row.text("TEXT"),
                row.text("INTTP"),
                row.flag("USED_FOR_NAVIGATION"),
                row.flag("IS_STRUCTURE"),
                row.flag("CONTAINS_KEYFIGURES"),
                row.table("ATTRIBUTES").stream().map(Characteristic::attribute).toList(),
                row.table("STRUCTURE_MEMBERS").stream()
                        .sorted(Comparator.comparingInt(member -> member.integer("MEMBER_POSITION")))
                        .map(Characteristic::member)
                        .toList());
    }

    /** The member that a user means. One InfoObject can be behind several, each with restrictions of its own. */
    Optional<Member> findMember(String typed) {
        for (Function<Member, String> naming :
                List.<Function<Member, String>>of(Member::uid, Member::name, Member::text, Member::basedOn)) {
            List<Member> found = members.stream()
                    .filter(member -> !typed.isBlank() && naming.apply(member).equalsIgnoreCase(typed.strip()))
                    .toList();
            if (found.size() > 1) {
                throw new SourceException("'" + typed + "' can mean several members of " + text + ". Name one of "
                        + found.stream()
                                .map(member -> member.uid() + " (" + member.text() + ")")
                                .collect(Collectors.joining(", ")));
            }
            if (found.size() == 1) {
                return Optional.of(found.getFirst());
            }
        }
        return Optional.empty();
    }

    private static Attribute attribute(Structure row) {
        return new Attribute(row.text("NAME"), row.text("TEXT"), row.has("INTTP") ? row.text("INTTP") : "");
    }

    private static Member member(Structure row) {
        String name = Stream.of("ALTERNATIVE_NAME", "TEXT", "NAME")
                .map(row::text)
                .filter(each -> !each.isEmpty())
                .findFirst()
                .orElse("");
        boolean nested = row.has("PARENT_ID") && row.integer("PARENT_ID") != 0;
        return new Member(
                row.integer("ID"), row.text("NAME"), name, row.text("TEXT"), row.text("BASED_ON_NAME"), nested);
    }
}
