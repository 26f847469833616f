package io.spile.demo.gateway;

import static java.util.stream.Collectors.joining;

import io.spile.demo.data.DemoTables;
import io.spile.demo.database.Condition;
import io.spile.demo.database.Database;
import io.spile.demo.database.Operator;
import io.spile.demo.database.Selection;
import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.TableDefinition;
import io.spile.demo.dictionary.TableField;
import io.spile.demo.gateway.EntitySet.Link;
import io.spile.demo.users.User;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The flight model as a service, in v2 or v4. */
final class TableService implements Service {
    private static final Pattern RESOURCE = Pattern.compile("(\\w+)(?:\\((.+)\\)(?:/(\\w+))?)?(/\\$count)?");
    private static final Set<String> NOT_FILTERABLE = Set.of("PAYMENTSUM", "SEATSOCC_F", "URL");
    private static final int MAX_PAGE = 5000;
    private static final int DEFAULT_V4_PAGE = 100;

    private final Database database;
    private final Model model;

    TableService(Database database, String name, String path) {
        this.database = database;
        Link toCarrier = new Link("ToCarrier", "Carriers", false, List.of("Carrid"));
        this.model = new Model(
                name,
                "Flights",
                path,
                List.of(
                        set("Flights", "SFLIGHT", toCarrier),
                        set("Carriers", "SCARR", new Link("ToConnections", "Connections", true, List.of("Carrid"))),
                        set(
                                "Connections",
                                "SPFLI",
                                toCarrier,
                                new Link("ToFlights", "Flights", true, List.of("Carrid", "Connid"))),
                        set("ManyFlights", "ZNARROW")));
    }

    @Override
    public Model model() {
        return model;
    }

    @Override
    public Answer answer(Request request, String resource, User user) {
        request.allowOnly(
                "$filter",
                "$select",
                "$expand",
                "$orderby",
                "$top",
                "$skip",
                "$skiptoken",
                "$format",
                model.isV4() ? "$count" : "$inlinecount");
        Matcher parts = RESOURCE.matcher(resource);
        if (!parts.matches()) {
            throw Refusal.notFound(resource);
        }
        EntitySet set = model.set(parts.group(1));
        if (!user.mayRead(set.source())) {
            throw new Refusal(403, "/IWBEP/CM_MGW_RT/000", "No authorization to read " + set.name());
        }
        Condition condition =
                parts.group(2) == null ? Condition.always() : new FilterParser(parts.group(2), set, model.isV4()).key();
        boolean isSingle = parts.group(2) != null;
        if (parts.group(3) != null) {
            Link link = set.link(parts.group(3)).orElseThrow(() -> Refusal.notFound(parts.group(3)));
            condition = joined(set, link, only(set, condition));
            set = model.set(link.target());
            isSingle = !link.isMany();
        }
        if (request.options().containsKey("$filter")) {
            condition = new Condition.And(
                    List.of(condition, new FilterParser(request.option("$filter"), set, model.isV4()).filter()));
        }
        if (parts.group(4) != null) {
            return Answer.text(200, "text/plain", count(set, condition));
        }
        View view = View.of(model, set, request.option("$select"), request.option("$expand"));
        Feed feed = isSingle
                ? feed(view, Collections.singletonList(only(set, condition)), Feed.Ending.NONE)
                : page(request, view, condition);
        return feed.answer(model, request, isSingle);
    }

    private Feed page(Request request, View view, Condition condition) {
        EntitySet set = view.set();
        String byKey = set.key().stream().map(Property::name).collect(joining(",", "", ","));
        String order = request.option("$orderby").replace(" asc", "");
        if (!order.isEmpty() && !byKey.startsWith(order + ",")) {
            throw Refusal.badRequest(set.name() + " can only be sorted by its key, ascending");
        }
        int top = request.number("$top", Integer.MAX_VALUE);
        // The v4 service is one of RAP, whose pages only $top makes longer.
        int longest = model.isV4() && !request.options().containsKey("$top") ? DEFAULT_V4_PAGE : MAX_PAGE;
        int size = Math.min(top, Math.min(longest, request.pageSize().orElse(longest)));
        Condition rest = new Condition.And(List.of(condition, after(set, request.option("$skiptoken"))));
        List<String[]> rows = rows(set, rest, request.number("$skip", 0), size + 1L);
        List<String[]> page = rows.subList(0, Math.min(size, rows.size()));
        String next = rows.size() <= size || size == top
                ? ""
                : request.link(Map.of(
                        "$skiptoken",
                                set.key().stream()
                                        .map(key -> page.getLast()[key.position()])
                                        .collect(joining("~")),
                        "$top", top == Integer.MAX_VALUE ? "" : String.valueOf(top - size),
                        "$skip", "",
                        "$inlinecount", "",
                        "$count", ""));
        boolean counts = request.option("$inlinecount").equals("allpages")
                || request.option("$count").equals("true");
        return feed(view, page, new Feed.Ending(counts ? count(set, condition) : "", next, ""));
    }

    private static Condition after(EntitySet set, String skipToken) {
        if (skipToken.isEmpty()) {
            return Condition.always();
        }
        String[] values = skipToken.split("~", -1);
        if (values.length != set.key().size()) {
            throw Refusal.badRequest("Invalid skip token");
        }
        List<Condition> alternatives = new ArrayList<>();
        List<Condition> equal = new ArrayList<>();
        for (Property key : set.key()) {
            String value = values[equal.size()];
            Condition greater = new Condition.Comparison(key.field(), Operator.GT, value);
            alternatives.add(new Condition.And(
                    Stream.concat(equal.stream(), Stream.of(greater)).toList()));
            equal.add(new Condition.Comparison(key.field(), Operator.EQ, value));
        }
        return new Condition.Or(alternatives);
    }

    private Feed feed(View view, List<String[]> rows, Feed.Ending ending) {
        Map<List<Object>, List<String[]>> known = new HashMap<>();
        return new Feed(
                view,
                rows,
                (link, row) -> {
                    Condition joined = joined(view.set(), link, row);
                    return known.computeIfAbsent(
                            List.of(link, joined), _ -> rows(model.set(link.target()), joined, 0, Integer.MAX_VALUE));
                },
                ending);
    }

    private Condition joined(EntitySet from, Link link, String[] row) {
        return new Condition.And(link.on().stream()
                .<Condition>map(name -> new Condition.Comparison(
                        model.set(link.target()).property(name).field(),
                        Operator.EQ,
                        row[from.property(name).position()]))
                .toList());
    }

    private String[] only(EntitySet set, Condition key) {
        return rows(set, key, 0, 1).stream().findFirst().orElseThrow(() -> Refusal.notFound(set.name()));
    }

    private List<String[]> rows(EntitySet set, Condition condition, long skip, long count) {
        List<TableField> fields = set.properties().stream().map(Property::field).toList();
        Selection selection = new Selection(fields, inClient(set, condition), true, skip, skip + count);
        return Feed.collect(fields.size(), sink -> database.table(set.source()).select(selection, sink));
    }

    private String count(EntitySet set, Condition condition) {
        return String.valueOf(database.table(set.source()).count(inClient(set, condition)));
    }

    private Condition inClient(EntitySet set, Condition condition) {
        return new Condition.And(
                List.of(Condition.inClient(database.table(set.source()).definition(), DemoTables.CLIENT), condition));
    }

    private EntitySet set(String name, String table, Link... links) {
        TableDefinition definition = database.table(table).definition();
        List<Property> properties = new ArrayList<>();
        for (TableField field : definition.fields()) {
            if (field.type() != DataType.CLNT) {
                properties.add(new Property(
                        Property.nameOf(field.name()),
                        field,
                        Property.Kind.of(field),
                        properties.size(),
                        field.key(),
                        !NOT_FILTERABLE.contains(field.name())));
            }
        }
        return new EntitySet(
                name,
                definition.texts().getOrDefault(TableDefinition.ENGLISH, ""),
                table,
                properties,
                List.of(links),
                false);
    }
}
