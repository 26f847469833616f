package io.spile.demo.erp;

import io.spile.demo.erp.Document.Clearing;
import io.spile.demo.erp.Document.Header;
import io.spile.demo.erp.Document.Item;
import io.spile.demo.erp.Document.PartnerItem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** All accounting documents, and which of them are open. */
final class Journal {
    private final Map<String, Document> documents = new TreeMap<>();
    private final Map<String, NumberRange> ranges = new HashMap<>();

    /** The documents with an open item, by the partner's number, which no customer shares with a vendor. */
    private final Map<String, List<Document>> open = new HashMap<>();

    /** In the order of BKPF's key. */
    Collection<Document> documents() {
        return documents.values();
    }

    List<Document> openWith(Partner partner) {
        return List.copyOf(openList(partner));
    }

    Document post(Header header, List<Item> items) {
        String range = header.company().code + header.posted().getYear() + header.type().code;
        String number =
                ranges.computeIfAbsent(range, _ -> header.type().newRange()).next();
        Document document = new Document(header, number, List.copyOf(items), null);
        put(document);
        return document;
    }

    /** The payment's own item is cleared along with those that it pays. */
    void clear(List<Document> invoices, Document payment) {
        Header header = payment.header();
        Clearing clearing =
                new Clearing(payment.number(), header.posted(), header.entered().date());
        invoices.forEach(invoice -> put(invoice.clearedBy(clearing)));
        put(payment.clearedBy(clearing));
    }

    /** Adds a document, or replaces the one with its key. */
    void put(Document document) {
        Document before = documents.put(document.key(), document);
        for (Item item : document.items()) {
            if (item.detail() instanceof PartnerItem detail) {
                List<Document> ofPartner = openList(detail.partner());
                ofPartner.remove(before);
                if (detail.clearing() == null) {
                    ofPartner.add(document);
                }
            }
        }
    }

    private List<Document> openList(Partner partner) {
        return open.computeIfAbsent(partner.number(), _ -> new ArrayList<>());
    }
}
