package dev.coffer.remote.webdav;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ProxyInputStream;

/** Reads the reply to a PROPFIND as it arrives. All that is doubtful fails it, since a short listing could lose data. */
final class Multistatus {
    private static final long MAX_BYTES = 128L << 20;

    /** The parser holds a name, a comment or an attribute whole, so the bytes between two members are bounded too. */
    private static final long MAX_MEMBER_BYTES = 1L << 20;

    private static final int MAX_DEPTH = 32;
    private static final Pattern STATUS = Pattern.compile("HTTP/\\S+\\s+(\\d{3}).*", Pattern.DOTALL);

    private final XMLStreamReader xml;

    /**
     * A file or a folder.
     *
     * @param size empty for a folder, and where the server does not give it
     */
    record Member(String href, boolean missing, OptionalLong size) {}

    interface Visitor {
        void visit(Member member) throws IOException;
    }

    private Multistatus(XMLStreamReader xml) {
        this.xml = xml;
    }

    static void read(InputStream body, Visitor visitor) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
        // The JDK counts each &amp; of a document against these.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        try {
            Bounded bounded = new Bounded(body);
            new Multistatus(factory.createXMLStreamReader(bounded)).document(member -> {
                bounded.allowAnotherMember();
                visitor.visit(member);
            });
        } catch (XMLStreamException e) {
            throw e.getNestedException() instanceof IOException cause
                    ? cause
                    : new IOException("Its listing is cut, or is not well-formed XML.", e);
        }
    }

    private void document(Visitor visitor) throws XMLStreamException, IOException {
        if (!nextChild() || !name().equals("multistatus")) {
            throw new IOException("Its reply is not a WebDAV listing.");
        }
        while (nextChild()) {
            if (name().equals("response")) {
                visitor.visit(response());
            } else {
                skip();
            }
        }
        // A server that fails half way may close the document, and then add its complaint.
        while (xml.hasNext()) {
            xml.next();
        }
    }

    private Member response() throws XMLStreamException, IOException {
        String href = null;
        boolean missing = false;
        Map<String, String> found = new HashMap<>();
        while (nextChild()) {
            switch (name()) {
                case "href" -> href = text();
                case "status" -> missing = !isFound();
                case "propstat" -> found.putAll(propstat());
                default -> skip();
            }
        }
        if (href == null) {
            throw new IOException("Its listing has a member with no name.");
        }
        String length = found.getOrDefault("getcontentlength", "");
        boolean sized = !found.containsKey("collection") && length.matches("\\d{1,18}");
        return new Member(href, missing, sized ? OptionalLong.of(Long.parseLong(length)) : OptionalLong.empty());
    }

    private Map<String, String> propstat() throws XMLStreamException, IOException {
        Map<String, String> properties = new HashMap<>();
        boolean found = false;
        while (nextChild()) {
            switch (name()) {
                case "prop" -> addProperties(properties);
                case "status" -> found = isFound();
                default -> skip();
            }
        }
        return found ? properties : Map.of();
    }

    private void addProperties(Map<String, String> properties) throws XMLStreamException, IOException {
        while (nextChild()) {
            switch (name()) {
                case "resourcetype" -> addProperties(properties);
                case "collection", "getcontentlength" -> properties.put(name(), text());
                default -> skip();
            }
        }
    }

    private boolean isFound() throws XMLStreamException, IOException {
        Matcher status = STATUS.matcher(text());
        String code = status.matches() ? status.group(1) : "unknown";
        if (!code.equals("200") && !code.equals("404")) {
            throw new IOException("Its listing has a member with the status " + code + ".");
        }
        return code.equals("200");
    }

    /** Moves to the start of the next element inside this one, or to this one's end. */
    private boolean nextChild() throws XMLStreamException, IOException {
        while (true) {
            switch (xml.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    return true;
                }
                case XMLStreamConstants.END_ELEMENT -> {
                    return false;
                }
                case XMLStreamConstants.DTD -> throw new IOException("Its reply has a DTD, which no listing needs.");
                default -> {}
            }
        }
    }

    private void skip() throws XMLStreamException, IOException {
        while (nextChild()) {
            skip();
        }
    }

    private String text() throws XMLStreamException {
        return xml.getElementText().strip();
    }

    /** Empty for an element of another namespace. */
    private String name() {
        return "DAV:".equals(xml.getNamespaceURI()) ? xml.getLocalName() : "";
    }

    private static final class Bounded extends ProxyInputStream {
        private long count;
        private long limit = MAX_MEMBER_BYTES;

        Bounded(InputStream body) {
            super(body);
        }

        void allowAnotherMember() {
            limit = Math.min(MAX_BYTES, count + MAX_MEMBER_BYTES);
        }

        @Override
        protected void afterRead(int bytes) throws IOException {
            count += Math.max(0, bytes);
            if (count > limit) {
                throw new IOException("Its listing is too long.");
            }
        }
    }
}
