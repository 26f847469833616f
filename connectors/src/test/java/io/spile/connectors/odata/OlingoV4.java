package io.spile.connectors.odata;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.apache.olingo.commons.api.data.*;
import org.apache.olingo.commons.api.data.Property;
import org.apache.olingo.commons.api.edm.*;
import org.apache.olingo.commons.api.edm.provider.*;
import org.apache.olingo.commons.api.format.ContentType;
import org.apache.olingo.commons.api.http.HttpMethod;
import org.apache.olingo.server.api.*;
import org.apache.olingo.server.api.processor.EntityCollectionProcessor;
import org.apache.olingo.server.api.serializer.EntityCollectionSerializerOptions;
import org.apache.olingo.server.api.uri.UriInfo;
import org.apache.olingo.server.api.uri.UriResourceEntitySet;
import org.apache.olingo.server.api.uri.UriResourceProperty;
import org.apache.olingo.server.api.uri.queryoption.expression.*;

/** Apache Olingo's server for v4. It parses and checks each request, and writes the metadata and the rows. */
final class OlingoV4 implements Stage.Script, EntityCollectionProcessor {
    private static final FullQualifiedName ITEM = new FullQualifiedName("S", "Item");

    private final OData odata = OData.newInstance();
    private final ServiceMetadata metadata = odata.createServiceMetadata(new Model(), List.of());

    @Override
    public void answer(Stage.Visit visit) throws IOException {
        ODataRequest request = new ODataRequest();
        request.setMethod(HttpMethod.GET);
        request.setRawBaseUri("http://" + visit.header("Host") + "/s");
        request.setRawODataPath(visit.path().substring("/s".length()));
        request.setRawQueryPath(visit.exchange().getRequestURI().getRawQuery());
        visit.exchange().getRequestHeaders().forEach(request::addHeader);
        ODataHandler handler = odata.createRawHandler(metadata);
        handler.register(this);
        ODataResponse response = handler.process(request);
        visit.send(
                response.getStatusCode(),
                response.getHeader("Content-Type"),
                response.getContent().readAllBytes());
    }

    @Override
    public void init(OData ignored, ServiceMetadata same) {}

    @Override
    public void readEntityCollection(ODataRequest request, ODataResponse response, UriInfo uri, ContentType format)
            throws ODataLibraryException {
        EdmEntitySet set = ((UriResourceEntitySet) uri.getUriResourceParts().getFirst()).getEntitySet();
        List<Map<String, Object>> rows = OlingoTest.rows().stream()
                .filter(row -> uri.getFilterOption() == null
                        || holds(uri.getFilterOption().getExpression(), row))
                .toList();
        EntityCollection page = entities(rows.stream()
                .skip(uri.getSkipOption() == null ? 0 : uri.getSkipOption().getValue())
                .limit(uri.getTopOption() == null ? 99 : uri.getTopOption().getValue())
                .toList());
        page.setCount(rows.size());
        for (Entity entity : page) {
            Link parts = new Link();
            parts.setTitle("Parts");
            parts.setInlineEntitySet(entities(OlingoTest.rows()));
            entity.getNavigationLinks().add(parts);
        }
        EntityCollectionSerializerOptions options = EntityCollectionSerializerOptions.with()
                .contextURL(ContextURL.with().entitySet(set).build())
                .count(uri.getCountOption())
                .select(uri.getSelectOption())
                .expand(uri.getExpandOption())
                .build();
        response.setContent(odata.createSerializer(format)
                .entityCollection(metadata, set.getEntityType(), page, options)
                .getContent());
        response.setStatusCode(200);
        response.setHeader("Content-Type", format.toContentTypeString());
    }

    private static EntityCollection entities(List<Map<String, Object>> rows) {
        EntityCollection entities = new EntityCollection();
        for (Map<String, Object> row : rows) {
            Entity entity = new Entity();
            entity.setId(URI.create("Items(" + row.get("Id") + ")"));
            row.forEach((name, value) -> entity.addProperty(new Property(null, name, ValueType.PRIMITIVE, value)));
            entities.getEntities().add(entity);
        }
        return entities;
    }

    private static boolean holds(Expression expression, Map<String, Object> row) {
        Binary binary = (Binary) expression;
        if (binary.getLeftOperand() instanceof Member member) {
            EdmProperty property = ((UriResourceProperty)
                            member.getResourcePath().getUriResourceParts().getFirst())
                    .getProperty();
            EdmPrimitiveType type = (EdmPrimitiveType) property.getType();
            Object value = row.get(property.getName());
            try {
                return value != null
                        && OlingoTest.holds(
                                binary.getOperator().name(),
                                value,
                                type.valueOfString(
                                        type.fromUriLiteral(((Literal) binary.getRightOperand()).getText()),
                                        true,
                                        null,
                                        property.getPrecision(),
                                        property.getScale(),
                                        true,
                                        OlingoTest.classOf(value)));
            } catch (EdmPrimitiveTypeException e) {
                throw new IllegalArgumentException(e);
            }
        }
        boolean left = holds(binary.getLeftOperand(), row);
        boolean right = holds(binary.getRightOperand(), row);
        return binary.getOperator() == BinaryOperatorKind.AND ? left && right : left || right;
    }

    private static final class Model extends CsdlAbstractEdmProvider {
        @Override
        public CsdlEntityType getEntityType(FullQualifiedName name) {
            return !name.equals(ITEM)
                    ? null
                    : new CsdlEntityType()
                            .setName("Item")
                            .setKey(List.of(new CsdlPropertyRef().setName("Id")))
                            .setNavigationProperties(List.of(new CsdlNavigationProperty()
                                    .setName("Parts")
                                    .setType(ITEM)
                                    .setCollection(true)))
                            .setProperties(OlingoTest.FIELDS.stream()
                                    .map(field -> {
                                        CsdlProperty property = new CsdlProperty()
                                                .setName(field.name())
                                                .setType("Edm." + field.v4());
                                        return field.v4().equals("Decimal")
                                                ? property.setPrecision(31).setScale(2)
                                                : field.v4().equals("DateTimeOffset")
                                                        ? property.setPrecision(3)
                                                        : property;
                                    })
                                    .toList());
        }

        @Override
        public CsdlEntitySet getEntitySet(FullQualifiedName container, String name) {
            return name.equals("Items") ? new CsdlEntitySet().setName(name).setType(ITEM) : null;
        }

        @Override
        public CsdlEntityContainerInfo getEntityContainerInfo(FullQualifiedName name) {
            return new CsdlEntityContainerInfo().setContainerName(new FullQualifiedName("S", "C"));
        }

        @Override
        public CsdlEntityContainer getEntityContainer() {
            return new CsdlEntityContainer().setName("C").setEntitySets(List.of(getEntitySet(null, "Items")));
        }

        @Override
        public List<CsdlSchema> getSchemas() {
            return List.of(new CsdlSchema()
                    .setNamespace("S")
                    .setEntityTypes(List.of(getEntityType(ITEM)))
                    .setEntityContainer(getEntityContainer()));
        }
    }
}
