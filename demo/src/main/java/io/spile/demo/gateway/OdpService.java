package io.spile.demo.gateway;

import io.spile.demo.dictionary.DataType;
import io.spile.demo.dictionary.TableField;
import io.spile.demo.odq.DeltaQueue;
import io.spile.demo.odq.QueueClock;
import io.spile.demo.users.User;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A delta queue, as the service that SAP generates for an ODP. */
final class OdpService implements Service {
    private static final Pattern SKIP_TOKEN = Pattern.compile("(D[0-9_]+)-([0-9]{1,9})");
    private static final int MAX_PAGE = 50_000;

    private final DeltaQueue queue;
    private final QueueClock clock;
    private final EntitySet data;
    private final EntitySet links;
    private final Model model;
    private final Map<User, Subscription> subscriptions = new ConcurrentHashMap<>();

    OdpService(String name, String set, DeltaQueue queue, QueueClock clock) {
        this.queue = queue;
        this.clock = clock;
        this.data = new EntitySet(
                set, queue.provider().text(), queue.provider().table(), properties(queue), List.of(), true);
        this.links = new EntitySet(
                "DeltaLinksOf" + set,
                "Delta links",
                "",
                linkProperties(),
                List.of(new EntitySet.Link("ChangesAfter", set, true, List.of())),
                false);
        this.model = new Model(
                name, queue.provider().text() + " with deltas", "/sap/opu/odata/sap/" + name, List.of(data, links));
    }

    @Override
    public Model model() {
        return model;
    }

    @Override
    public Answer answer(Request request, String resource, User user) {
        if (!user.mayRead(data.source())) {
            throw new Refusal(403, "/IWBEP/CM_MGW_RT/000", "No authorization to read " + data.name());
        }
        if (request.options().containsKey("$orderby") || request.options().containsKey("$filter")) {
            throw new Refusal(501, "/IWBEP/CM_MGW_RT/021", "$orderby and $filter are not implemented in this service");
        }
        request.allowOnly("$select", "$format", "$top", "$skip", "$skiptoken", "$inlinecount", "!deltatoken");
        Subscription subscription = subscriptions.computeIfAbsent(user, _ -> new Subscription(queue, clock));
        Matcher changes = Pattern.compile(links.name() + "\\((?:DeltaToken=)?('.*')\\)/ChangesAfter")
                .matcher(resource);
        if (resource.equals(data.name()) || changes.matches()) {
            return page(request, subscription, changes.matches() ? changes.group(1) : request.option("!deltatoken"));
        } else if (resource.equals(links.name())) {
            return tokens(request, subscription);
        } else if (resource.equals("SubscribedTo" + data.name())) {
            return Answer.json(200, Map.of("d", Map.of(resource, Map.of("SubscribedFlag", subscription.isActive()))));
        } else if (resource.equals("TerminateDeltasFor" + data.name())) {
            return Answer.json(200, Map.of("d", Map.of(resource, Map.of("ResultFlag", subscription.terminate()))));
        }
        throw Refusal.notFound(resource);
    }

    private Answer page(Request request, Subscription subscription, String quotedToken) {
        View view = View.of(model, data, request.option("$select"), "");
        boolean tracks = request.header("prefer").contains("odata.track-changes");
        if ((tracks || !quotedToken.isEmpty())
                && (request.options().containsKey("$top") || request.options().containsKey("$skip"))) {
            throw Refusal.badRequest("$top and $skip cannot be combined with change tracking");
        }
        Matcher skipToken = SKIP_TOKEN.matcher(request.option("$skiptoken"));
        Subscription.Read read;
        if (request.options().containsKey("$skiptoken")) {
            read = subscription.resume(skipToken.matches() ? skipToken.group(1) : "");
        } else if (quotedToken.isEmpty()) {
            read = subscription.fullLoad(tracks);
        } else {
            read = subscription.changesAfter(
                    quotedToken.matches("'.*'") ? quotedToken.replace("'", "") : "without quotes");
        }
        int size = read.records().size();
        int end = (int) Math.min(size, (long) request.number("$skip", 0) + request.number("$top", size));
        int from =
                Math.min(end, skipToken.matches() ? Integer.parseInt(skipToken.group(2)) : request.number("$skip", 0));
        int to = Math.min(end, from + Math.min(MAX_PAGE, request.pageSize().orElse(MAX_PAGE)));
        String token = read.token().text();
        String delta = "";
        if (to == end && read.isTracked()) {
            subscription.issue(read.token());
            Request onSet = new Request("GET", model.path() + "/" + data.name(), request.options(), Map.of());
            // After a repeated full load, a live system had the token only in its list of them.
            delta = read.isRepeated() ? "" : onSet.link(Map.of("$skiptoken", "", "!deltatoken", "'" + token + "'"));
        }
        Feed.Ending ending = new Feed.Ending(
                request.option("$inlinecount").equals("allpages") ? String.valueOf(size) : "",
                to < end ? request.link(Map.of("$skiptoken", token + "-" + to)) : "",
                delta);
        Answer answer = new Feed(view, rows(read, from, to), (_, _) -> List.of(), ending).answer(model, request, false);
        return tracks ? answer.with("preference-applied", "odata.track-changes") : answer;
    }

    private List<String[]> rows(Subscription.Read read, int from, int to) {
        int mode = queue.fields().size();
        List<String[]> rows = Feed.collect(mode + 2, sink -> read.records().read(from, to, sink));
        if (!read.isTracked()) {
            for (String[] row : rows) {
                row[mode] = "";
                row[mode + 1] = "0";
            }
        }
        return rows;
    }

    private Answer tokens(Request request, Subscription subscription) {
        List<String[]> rows = subscription.tokens().stream()
                .sorted(Comparator.comparing(token -> token.text().hashCode() * 0x9E3779B9))
                .map(token -> new String[] {
                    token.text(),
                    DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                            token.createdAt().truncatedTo(ChronoUnit.SECONDS)),
                    String.valueOf(token.isInitialLoad())
                })
                .toList();
        return new Feed(
                        View.of(model, links, request.option("$select"), ""),
                        rows,
                        (_, _) -> List.of(),
                        Feed.Ending.NONE)
                .answer(model, request, false);
    }

    /** In a set of facts, SAP puts every property into the key. */
    private static List<Property> properties(DeltaQueue queue) {
        List<TableField> fields = new ArrayList<>(queue.fields());
        fields.add(DeltaQueue.BOOKKEEPING.getFirst());
        boolean isFacts = queue.provider().semantics().equals("F");
        fields.add(DeltaQueue.BOOKKEEPING.get(1));
        return IntStream.range(0, fields.size())
                .filter(position -> fields.get(position).type() != DataType.CLNT)
                .mapToObj(position -> {
                    TableField field = fields.get(position);
                    return new Property(
                            field.name(), field, Property.Kind.of(field), position, field.key() || isFacts, false);
                })
                .toList();
    }

    private static List<Property> linkProperties() {
        return List.of(
                new Property(
                        "DeltaToken",
                        TableField.field("TOKEN", DataType.CHAR, 25, "Delta token"),
                        Property.Kind.TEXT,
                        0,
                        true,
                        false),
                new Property(
                        "CreatedAt",
                        TableField.field("CREATED", DataType.UTCL, "Created at"),
                        Property.Kind.STAMP,
                        1,
                        false,
                        false),
                new Property(
                        "IsInitialLoad",
                        TableField.field("INITIAL", DataType.CHAR, 20, "Initial load"),
                        Property.Kind.FLAG,
                        2,
                        false,
                        false));
    }
}
