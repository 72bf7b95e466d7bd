import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Fills topics with the same shop records every time, through Kafka's own producer, and prints each one's mean value
 * size. A topic's name, up to any underscore, says what it holds. A live topic gets its orders at a steady
 * rate, each placed at the moment that it is sent.
 * Arguments: BROKER SHAPE PARTITIONS TOPIC=RECORDS=CODEC[=SCHEMA_ID]...
 */
public class LoadOrders {
    static final long START = Instant.parse("2025-03-03T09:00:00Z").toEpochMilli();
    /** How long before its record's timestamp an order may have been placed. */
    static final int MAX_LAG_MS = 5000;
    static final DateTimeFormatter ISO = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);

    static final String[] REGIONS = {"us-east", "us-west", "eu-west", "eu-north", "ap-south", "ap-east", "sa-east", "af-south"};
    static final String[] STATUSES = {"placed", "paid", "paid", "packed", "shipped", "delivered"};
    static final String[] CHANNELS = {"web", "ios", "android", "partner"};
    static final String[] CURRENCIES = {"USD", "EUR", "GBP", "INR"};
    /** As JSON text, in ASCII source. The first two are one name, spelt plainly and with an escape. */
    static final String[] CITIES = {
        "S\u00e3o Paulo", "S\\u00e3o Paulo", "Z\u00fcrich", "\u6771\u4eac", "Krak\u00f3w", "Lagos", "Montr\u00e9al", "Austin"
    };
    static final String[] NOTES = {
        "null", "null", "\"Ring twice\\nLeave at door\"", "\"The 27\\\" one\"", "\"Cadeau \ud83c\udf81\"", "\"c\\/o front desk\""
    };

    /** In other scripts, as they are and as Python's json module escapes them. */
    static final String[] WORDS = {
        "\u043f\u043e\u0441\u044b\u043b\u043a\u0430", "\u3042\u308a\u304c\u3068\u3046", "\ud83d\udce6", "livr\\u00e9e",
        "\\u914d\\u9001\\u5b8c\\u4e86", "\\ud83d\\udc4d", "\\\"quick\\\"\\n", "C:\\\\orders\\\\new"
    };

    /** A prime larger than any topic, so that multiplying by it shuffles the numbers below the topic's size. */
    static final long SHUFFLE = 2_654_435_761L;

    static final int LIVE_RECORDS_PER_MS = 100;

    final Random random = new Random(1);
    long lastTime;
    String lastIso;

    public static void main(String[] args) throws Exception {
        String shape = args[1];
        int partitions = Integer.parseInt(args[2]);
        List<String[]> topics = Arrays.stream(args).skip(3).map(argument -> argument.split("=")).toList();
        try (var admin = Admin.create(Map.of("bootstrap.servers", args[0]))) {
            admin.createTopics(topics.stream().map(topic -> new NewTopic(topic[0], partitions, (short) 1)).toList()).all().get();
        }
        for (String[] topic : topics) {
            long records = Long.parseLong(topic[1]);
            Map<String, Object> settings = Map.of(
                "bootstrap.servers", args[0], "compression.type", topic[2], "batch.size", 65536,
                "linger.ms", topic[0].startsWith("live") ? 5 : 50,
                // A new topic may refuse the first batch; with one request in flight, its retry keeps its place.
                "max.in.flight.requests.per.connection", 1);
            int schemaId = topic.length > 3 ? Integer.parseInt(topic[3]) : 0;
            System.out.println(new LoadOrders().load(settings, topic[0], records, shape, schemaId) / records);
        }
    }

    long load(Map<String, Object> settings, String topic, long records, String shape, int schemaId) throws Exception {
        var failure = new AtomicReference<Exception>();
        long[] valueBytes = {0};
        String kind = topic.split("_")[0];
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new ByteArraySerializer())) {
            boolean live = kind.equals("live");
            producer.partitionsFor(topic);
            long began = System.currentTimeMillis();
            for (long index = 0; index < records && failure.get() == null; index++) {
                while (live && System.currentTimeMillis() < began + index / LIVE_RECORDS_PER_MS) Thread.sleep(1);
                long time = live ? System.currentTimeMillis() : START + index;
                Entry entry = switch (kind) {
                    case "purchases" -> purchase(index, records);
                    case "payments" -> payment(index, records);
                    case "customers" -> customer(records);
                    case "items" -> new Entry(purchaseId(index, records / 2), "{" + item() + "}");
                    case "avro", "protobuf" -> encodedOrder(index, new Encoder(kind.equals("avro"), schemaId));
                    case "live" -> order(index, shape, time);
                    default -> order(index, shape, null);
                };
                producer.send(new ProducerRecord<>(topic, null, time, entry.key, entry.value), (sent, error) -> {
                    if (error != null) failure.set(error);
                    else valueBytes[0] += Math.max(0, sent.serializedValueSize());
                });
            }
        }
        if (failure.get() != null) throw failure.get();
        return valueBytes[0];
    }

    record Entry(String key, byte[] value) {
        Entry(String key, String json) {
            this(key, json == null ? null : json.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Writes the fields of a record in Avro or Protobuf, behind a registry's prefix. */
    static class Encoder {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        final boolean avro;
        int field = 0;

        Encoder(boolean avro, int schemaId) {
            this.avro = avro;
            bytes.writeBytes(ByteBuffer.allocate(5).putInt(1, schemaId).array());
            if (!avro) bytes.write(0);
        }

        void varint(long value) {
            for (; value >= 0x80; value >>>= 7) bytes.write((int) value | 0x80);
            bytes.write((int) value);
        }

        /** Of a number that is not negative. */
        Encoder number(long value) {
            if (!avro) varint(++field << 3);
            varint(avro ? 2 * value : value);
            return this;
        }

        Encoder text(String value) {
            byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
            if (!avro) varint(++field << 3 | 2);
            varint(avro ? 2 * utf8.length : utf8.length);
            bytes.writeBytes(utf8);
            return this;
        }

        Encoder optionalText(String value) {
            return (avro ? number(1) : this).text(value);
        }
    }

    /** By the schemas in schemas.ts. */
    Entry encodedOrder(long index, Encoder encoder) {
        String customer = "c-" + (100_000 + random.nextInt(900_000));
        encoder.number(70_000_000 + index).number(START + index - random.nextInt(MAX_LAG_MS)).text(customer)
            .text(pick(REGIONS)).text("SKU-" + (10_000 + random.nextInt(5000))).number(1 + random.nextInt(5))
            .number(1 + random.nextInt(50_000)).text(pick(CURRENCIES)).text(pick(STATUSES)).optionalText(pick(CHANNELS));
        return new Entry(customer, encoder.bytes.toByteArray());
    }

    Entry order(long index, String shape, Long sentAt) {
        String customer = "c-" + (100_000 + random.nextInt(900_000));
        long placedAt = sentAt != null ? sentAt : START + index - random.nextInt(MAX_LAG_MS);
        String common = "\"orderId\":" + (70_000_000 + index)
            + ",\"placedAt\":\"" + iso(placedAt) + "\"";
        return new Entry(customer, switch (shape) {
            case "nested" -> nestedOrder(common, customer);
            case "deep" -> flatOrder(common + "," + deepAmount(0), customer);
            case "wide" -> flatOrder(common + repeated(200, at -> ",\"metric" + at + "\":" + measure(at)), customer);
            case "text" -> flatOrder(common + ",\"review\":\"" + repeated(16, at -> pick(WORDS) + " ") + "\"", customer);
            case "megabyte" -> flatOrder(common + ",\"items\":[{}" + repeated(30_000, at -> ",{" + item() + "}") + "]", customer);
            case "tiny" -> "{\"id\":" + (70_000_000 + index) + ",\"region\":\"" + pick(REGIONS) + "\",\"amount\":" + amount() + "," + status() + "}";
            default -> flatOrder(common, customer);
        });
    }

    /** A live topic's producer shares the cores with what is measured, and sends many orders in each millisecond. */
    String iso(long time) {
        if (time != lastTime) lastIso = ISO.format(Instant.ofEpochMilli(lastTime = time));
        return lastIso;
    }

    String deepAmount(int level) {
        return level == 12 ? "\"amount\":" + amount() : "\"level" + level + "\":{" + deepAmount(level + 1) + "}";
    }

    String measure(int at) {
        return at % 3 == 0 ? "\"" + pick(CHANNELS) + "\"" : amount();
    }

    String repeated(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining());
    }

    /** A visitor is active for four seconds, and makes about ten purchases. */
    Entry purchase(long index, long records) {
        return new Entry(purchaseId(index, records), "{\"customer\":\"" + customerId(records) + "\",\"visitor\":\"v-"
            + (index / 10 + random.nextInt(400)) + "\",\"cents\":" + (1 + random.nextInt(50_000)) + "}");
    }

    /** For a purchase of the last two seconds. Some purchases get several, and some none. */
    Entry payment(long index, long records) {
        String purchase = purchaseId(index - random.nextInt((int) Math.min(index + 1, 2000)), records);
        return new Entry(purchase, random.nextInt(50) == 0 ? null : "{\"channel\":\"" + pick(CHANNELS) + "\"}");
    }

    Entry customer(long records) {
        return new Entry(customerId(records), random.nextInt(50) == 0 ? null : "{\"region\":\"" + pick(REGIONS) + "\"}");
    }

    /** Each of `count` ids in turn, in no order. */
    String purchaseId(long index, long count) {
        return "p-" + (10_000_000 + index * SHUFFLE % count);
    }

    String customerId(long records) {
        return "c-" + (10_000_000 + random.nextInt((int) (records + 3) / 4));
    }

    String flatOrder(String common, String customer) {
        return "{" + common + ",\"customerId\":\"" + customer + "\",\"region\":\"" + pick(REGIONS) + "\"," + item()
            + ",\"amount\":" + amount() + ",\"currency\":\"" + pick(CURRENCIES) + "\"," + status()
            + ",\"channel\":\"" + pick(CHANNELS) + "\"}";
    }

    String nestedOrder(String common, String customer) {
        return shuffled(
            common,
            status(),
            "\"customer\":" + shuffled("\"id\":\"" + customer + "\"", "\"region\":\"" + pick(CITIES) + "\""),
            "\"payment\":" + shuffled("\"amount\":" + amount(), "\"currency\":\"" + pick(CURRENCIES) + "\""),
            "\"items\":[{" + item() + (random.nextInt(4) == 0 ? "},{" + item() : "") + "}]",
            "\"note\":" + pick(NOTES));
    }

    String item() {
        return "\"sku\":\"SKU-" + (10_000 + random.nextInt(5000)) + "\",\"quantity\":" + (1 + random.nextInt(5));
    }

    /** One order in a hundred is refunded. */
    String status() {
        return "\"status\":\"" + (random.nextInt(100) == 0 ? "refunded" : pick(STATUSES)) + "\"";
    }

    /** Even between 0.01 and 500.00. */
    String amount() {
        int cents = 1 + random.nextInt(50_000);
        return cents / 100 + (cents % 100 < 10 ? ".0" : ".") + cents % 100;
    }

    String shuffled(String... members) {
        var order = new ArrayList<>(List.of(members));
        Collections.shuffle(order, random);
        return "{" + String.join(",", order) + "}";
    }

    String pick(String[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
