import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.Stores;

/**
 * Orders and revenue per region and minute, as a careful user of Kafka Streams would compute them. It tells the time
 * from its first record to its last. Arguments: BROKER TOPIC RECORDS REGION_PATH AMOUNT_PATH STATE_FOLDER
 */
public class StreamsAggregate {
    static final JsonFactory JSON = new JsonFactory();
    static final Duration WINDOW = Duration.ofMinutes(1);
    /** Repartitioning mixes the partitions' times, and no record may be dropped as late. */
    static final Duration GRACE = Duration.ofDays(1);

    public static void main(String[] args) throws Exception {
        long records = Long.parseLong(args[2]);
        String[] region = args[3].split("\\.");
        String[] amount = args[4].split("\\.");
        var startedAt = new AtomicLong();
        var counted = new AtomicLong();
        var done = new CountDownLatch(1);

        var builder = new StreamsBuilder();
        builder.stream(args[1], Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
            .map((key, value) -> {
                if (startedAt.get() == 0) startedAt.compareAndSet(0, System.nanoTime());
                return sale(value, region, amount);
            })
            .groupByKey(Grouped.with(Serdes.String(), Serdes.Long()))
            .windowedBy(TimeWindows.ofSizeAndGrace(WINDOW, GRACE))
            .aggregate(() -> new byte[16], (key, cents, earlier) -> {
                var totals = ByteBuffer.wrap(earlier);
                if (counted.incrementAndGet() == records) done.countDown();
                return ByteBuffer.allocate(16).putLong(totals.getLong() + 1).putLong(totals.getLong() + cents).array();
            }, Materialized.<String, byte[]>as(Stores.inMemoryWindowStore("sales", GRACE.plus(WINDOW), WINDOW, false))
                .withKeySerde(Serdes.String()).withValueSerde(Serdes.ByteArray()).withLoggingDisabled().withCachingDisabled());

        var settings = new Properties();
        settings.putAll(Map.of(
            "bootstrap.servers", args[0], "application.id", "bench-" + UUID.randomUUID(), "state.dir", args[5],
            "num.stream.threads", Runtime.getRuntime().availableProcessors(), "max.poll.records", 10_000,
            "fetch.max.wait.ms", 10, "receive.buffer.bytes", -1, "batch.size", 262_144, "linger.ms", 20));
        var streams = new KafkaStreams(builder.build(), settings);
        streams.start();
        done.await();
        System.err.println("Timed: " + (System.nanoTime() - startedAt.get()) / 1e9 + " s");

        // The last totals have yet to be stored.
        Thread.sleep(200);
        var mapper = new ObjectMapper();
        var store = streams.store(StoreQueryParameters.fromNameAndType("sales", QueryableStoreTypes.<String, byte[]>windowStore()));
        for (var rows = store.all(); rows.hasNext(); ) {
            var row = rows.next();
            var totals = ByteBuffer.wrap(row.value);
            System.out.write(mapper.writeValueAsBytes(Map.of("AREA", row.key.key(), "SINCE", row.key.window().start(),
                "SALES", totals.getLong(), "REVENUE", BigDecimal.valueOf(totals.getLong(), 2))));
            System.out.println();
        }
        Runtime.getRuntime().halt(0);
    }

    /** Reads just the two fields, so that no tree is built and little is repartitioned. */
    static KeyValue<String, Long> sale(byte[] order, String[] region, String[] amount) {
        var found = new Object[2];
        try (var parser = JSON.createParser(order)) {
            parser.nextToken();
            find(parser, new String[][] {region, amount}, 0, found);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return KeyValue.pair((String) found[0], (Long) found[1]);
    }

    static void find(JsonParser parser, String[][] paths, int depth, Object[] found) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            boolean leadsToRegion = depth < paths[0].length && paths[0][depth].equals(name);
            boolean leadsToAmount = depth < paths[1].length && paths[1][depth].equals(name);
            if (!leadsToRegion && !leadsToAmount) parser.skipChildren();
            else if (token == JsonToken.START_OBJECT) find(parser, paths, depth + 1, found);
            else if (leadsToRegion) found[0] = parser.getText();
            else found[1] = Math.round(parser.getDoubleValue() * 100);
        }
    }
}
