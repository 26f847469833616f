package io.spile.connectors.odata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.olingo.odata2.api.*;
import org.apache.olingo.odata2.api.commons.InlineCount;
import org.apache.olingo.odata2.api.commons.ODataHttpMethod;
import org.apache.olingo.odata2.api.edm.*;
import org.apache.olingo.odata2.api.ep.EntityProvider;
import org.apache.olingo.odata2.api.ep.EntityProviderWriteProperties;
import org.apache.olingo.odata2.api.ep.callback.OnWriteFeedContent;
import org.apache.olingo.odata2.api.ep.callback.WriteFeedCallbackResult;
import org.apache.olingo.odata2.api.exception.ODataException;
import org.apache.olingo.odata2.api.processor.*;
import org.apache.olingo.odata2.api.uri.UriParser;
import org.apache.olingo.odata2.api.uri.expression.*;
import org.apache.olingo.odata2.api.uri.info.GetEntitySetUriInfo;
import org.apache.olingo.odata2.core.*;
import org.apache.olingo.odata2.core.edm.provider.EdmxProvider;

/** Apache Olingo's server for v2. It parses and checks each request, and writes the metadata and the rows. */
final class OlingoV2 extends ODataServiceFactory implements Stage.Script {
    private static final String METADATA = """
            <edmx:Edmx Version="1.0" xmlns:edmx="http://schemas.microsoft.com/ado/2007/06/edmx"
            xmlns:m="http://schemas.microsoft.com/ado/2007/08/dataservices/metadata"><edmx:DataServices m:DataServiceVersion="2.0">
            <Schema Namespace="S" xmlns="http://schemas.microsoft.com/ado/2008/09/edm">
            <EntityType Name="Item"><Key><PropertyRef Name="Id"/></Key>%s
            <NavigationProperty Name="Parts" Relationship="S.A" FromRole="F" ToRole="T"/></EntityType>
            <Association Name="A"><End Type="S.Item" Multiplicity="1" Role="F"/><End Type="S.Item" Multiplicity="*" Role="T"/></Association>
            <EntityContainer Name="C" m:IsDefaultEntityContainer="true"><EntitySet Name="Items" EntityType="S.Item"/>
            <AssociationSet Name="AS" Association="S.A"><End EntitySet="Items" Role="F"/><End EntitySet="Items" Role="T"/></AssociationSet>
            </EntityContainer></Schema></edmx:DataServices></edmx:Edmx>""";

    @Override
    public ODataService createService(ODataContext context) throws ODataException {
        String properties = OlingoTest.FIELDS.stream()
                .map(field -> "<Property Name='%s' Type='Edm.%s' %s/>"
                        .formatted(
                                field.name(),
                                field.v2(),
                                field.v2().equals("Decimal")
                                        ? "Precision='31' Scale='2'"
                                        : field.v2().startsWith("DateTime") ? "Precision='3'" : ""))
                .collect(joining());
        return createODataSingleProcessorService(
                new EdmxProvider()
                        .parse(
                                new ByteArrayInputStream(
                                        METADATA.formatted(properties).getBytes(UTF_8)),
                                false),
                new Processor());
    }

    @Override
    public void answer(Stage.Visit visit) throws Exception {
        PathInfoImpl path = new PathInfoImpl();
        path.setServiceRoot(URI.create("http://" + visit.header("Host") + "/s/"));
        path.setODataPathSegment(List.of(new ODataPathSegmentImpl(visit.path().substring("/s/".length()), Map.of())));
        Map<String, List<String>> options = new HashMap<>();
        visit.options().forEach((name, value) -> options.put(name, List.of(value)));
        ODataRequest request = ODataRequest.method(ODataHttpMethod.GET)
                .httpMethod("GET")
                .pathInfo(path)
                .queryParameters(visit.options())
                .allQueryParameters(options)
                .requestHeaders(new HashMap<>(visit.exchange().getRequestHeaders()))
                .acceptHeaders(List.of(visit.header("Accept")))
                .acceptableLanguages(List.of(Locale.ENGLISH))
                .build();
        ODataContextImpl context = new ODataContextImpl(request, this);
        ODataService service = createService(context);
        context.setService(service);
        service.getProcessor().setContext(context);
        ODataResponse response = new ODataRequestHandler(this, service, context).handle(request);
        visit.send(
                response.getStatus().getStatusCode(),
                response.getContentHeader(),
                response.getEntityAsStream().readAllBytes());
    }

    private static final class Processor extends ODataSingleProcessor {
        @Override
        public ODataResponse readEntitySet(GetEntitySetUriInfo uri, String contentType) throws ODataException {
            List<Map<String, Object>> rows = new ArrayList<>();
            for (Map<String, Object> row : OlingoTest.rows()) {
                if (uri.getFilter() == null || holds(uri.getFilter().getExpression(), row)) {
                    rows.add(row);
                }
            }
            EntityProviderWriteProperties properties = EntityProviderWriteProperties.serviceRoot(
                            getContext().getPathInfo().getServiceRoot())
                    .inlineCountType(InlineCount.ALLPAGES)
                    .inlineCount(rows.size())
                    .expandSelectTree(UriParser.createExpandSelectTree(uri.getSelect(), uri.getExpand()))
                    .callbacks(Map.of("Parts", (OnWriteFeedContent) context -> {
                        WriteFeedCallbackResult result = new WriteFeedCallbackResult();
                        result.setFeedData(OlingoTest.rows());
                        result.setInlineProperties(
                                EntityProviderWriteProperties.serviceRoot(URI.create("http://127.0.0.1/s/"))
                                        .build());
                        return result;
                    }))
                    .build();
            List<Map<String, Object>> page = rows.stream()
                    .skip(Objects.requireNonNullElse(uri.getSkip(), 0))
                    .limit(Objects.requireNonNullElse(uri.getTop(), 99))
                    .toList();
            String format = uri.getCustomQueryOptions().containsKey("atom") ? "application/atom+xml" : contentType;
            return ODataResponse.fromResponse(
                            EntityProvider.writeFeed(format, uri.getTargetEntitySet(), page, properties))
                    .contentHeader(format)
                    .build();
        }

        private static boolean holds(CommonExpression expression, Map<String, Object> row) throws ODataException {
            BinaryExpression binary = (BinaryExpression) expression;
            if (binary.getLeftOperand() instanceof PropertyExpression property) {
                Object value = row.get(property.getPropertyName());
                EdmLiteral literal = EdmSimpleTypeKind.parseUriLiteral(
                        binary.getRightOperand().getUriLiteral());
                return value != null
                        && OlingoTest.holds(
                                binary.getOperator().name(),
                                value,
                                ((EdmSimpleType) property.getEdmType())
                                        .valueOfString(
                                                literal.getLiteral(),
                                                EdmLiteralKind.DEFAULT,
                                                ((EdmProperty) property.getEdmProperty()).getFacets(),
                                                OlingoTest.classOf(value)));
            }
            boolean left = holds(binary.getLeftOperand(), row);
            boolean right = holds(binary.getRightOperand(), row);
            return binary.getOperator() == BinaryOperator.AND ? left && right : left || right;
        }
    }
}
