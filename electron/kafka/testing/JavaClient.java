import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Kafka's own producer, consumer and admin client, driven by java-client.ts. Each input line is a command with tab-separated
 * fields. All but "send" are answered by one line: "ok" and any values, or "error" and the cause.
 */
public class JavaClient {
  static final Map<String, KafkaProducer<byte[], byte[]>> producers = new HashMap<>();
  static final Map<String, KafkaConsumer<byte[], byte[]>> consumers = new HashMap<>();
  static final List<Future<RecordMetadata>> sent = new ArrayList<>();
  static String bootstrap;
  static Admin admin;

  public static void main(String[] args) throws Exception {
    bootstrap = args[0];
    admin = Admin.create(Map.of("bootstrap.servers", bootstrap));
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = input.readLine()) != null; ) {
      String[] fields = line.split("\t", -1);
      if (fields[0].equals("send")) {
        send(fields);
        continue;
      }
      try {
        System.out.println("ok\t" + String.join("\t", run(fields)));
      } catch (Exception error) {
        System.out.println("error\t" + error.toString().replace('\n', ' '));
      }
    }
    Runtime.getRuntime().halt(0);
  }

  static Collection<String> run(String[] fields) throws Exception {
    String name = fields[1];
    switch (fields[0]) {
      case "producer" -> {
        Map<String, Object> config = new HashMap<>(settings(fields, 2));
        config.put("bootstrap.servers", bootstrap);
        var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
        if (config.containsKey("transactional.id")) producer.initTransactions();
        producers.put(name, producer);
      }
      case "flush" -> {
        producers.get(name).flush();
        var results = List.copyOf(sent);
        sent.clear();
        for (var result : results) result.get();
      }
      case "begin" -> producers.get(name).beginTransaction();
      case "commit" -> producers.get(name).commitTransaction();
      case "abort" -> producers.get(name).abortTransaction();
      case "createTopic" -> {
        int partitions = Integer.parseInt(fields[2]);
        admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(settings(fields, 3)))).all().get();
        awaitPartitions(name, partitions);
      }
      case "createTopicOn" -> {
        Map<Integer, List<Integer>> replicas = new HashMap<>();
        for (int at = 2; at < fields.length; at++) {
          replicas.put(at - 2, Arrays.stream(fields[at].split(",")).map(Integer::valueOf).toList());
        }
        admin.createTopics(List.of(new NewTopic(name, replicas))).all().get();
        awaitPartitions(name, replicas.size());
      }
      case "moveLeader" -> moveLeader(new TopicPartition(name, Integer.parseInt(fields[2])), Integer.parseInt(fields[3]));
      case "growTopic" -> {
        int partitions = Integer.parseInt(fields[2]);
        admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions))).all().get();
        awaitPartitions(name, partitions);
      }
      case "deleteTopic" -> admin.deleteTopics(List.of(name)).all().get();
      case "deleteRecords" -> {
        var partition = new TopicPartition(name, Integer.parseInt(fields[2]));
        admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(Long.parseLong(fields[3])))).all().get();
      }
      case "topics" -> {
        return admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get();
      }
      case "groups" -> {
        return admin.listGroups().all().get().stream().map(GroupListing::groupId).toList();
      }
      case "consume" -> {
        return consume(name, fields[2], Integer.parseInt(fields[3]), settings(fields, 4));
      }
      case "leave" -> consumers.remove(name).close();
      case "setOffsets" -> {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        settings(fields, 3).forEach((partition, offset) -> offsets.put(
            new TopicPartition(fields[2], Integer.parseInt(partition)), new OffsetAndMetadata(Long.parseLong(offset))));
        var results = Arrays.stream(name.split(",")).map(group -> admin.alterConsumerGroupOffsets(group, offsets));
        for (var result : results.toList()) result.all().get();
      }
      case "offsets" -> {
        var offsets = admin.listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata().get();
        return offsets.entrySet().stream().map(each -> each.getKey().partition() + "@" + each.getValue().offset()).toList();
      }
      default -> throw new IllegalArgumentException(fields[0]);
    }
    return List.of();
  }

  /** send, producer, topic, partition, timestamp, key, value, then each header's name and value. */
  static void send(String[] fields) {
    Integer partition = fields[3].isEmpty() ? null : Integer.valueOf(fields[3]);
    Long timestamp = fields[4].isEmpty() ? null : Long.valueOf(fields[4]);
    var record = new ProducerRecord<>(fields[2], partition, timestamp, bytes(fields[5]), bytes(fields[6]));
    for (int at = 7; at < fields.length; at += 2) {
      record.headers().add(new String(bytes(fields[at]), StandardCharsets.UTF_8), bytes(fields[at + 1]));
    }
    sent.add(producers.get(fields[1]).send(record));
  }

  /** Commits the offset after each record, as an application does, and stays in the group. */
  static List<String> consume(String group, String topic, int count, Map<String, String> settings) {
    Map<String, Object> config = new HashMap<>(Map.of(
        "bootstrap.servers", bootstrap, "group.id", group, "enable.auto.commit", "false", "auto.offset.reset", "earliest",
        "max.poll.records", "1", "fetch.max.wait.ms", "50", "isolation.level", "read_committed"));
    config.putAll(settings);
    var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumers.put(group, consumer);
    consumer.subscribe(List.of(topic));
    List<String> values = new ArrayList<>();
    while (values.size() < count) {
      for (var record : consumer.poll(Duration.ofMillis(50))) {
        values.add(new String(record.value(), StandardCharsets.UTF_8));
        consumer.commitSync(Map.of(new TopicPartition(topic, record.partition()), new OffsetAndMetadata(record.offset() + 1)));
      }
    }
    return values;
  }

  /** Makes the node the preferred replica, and has that elected. */
  static void moveLeader(TopicPartition partition, int node) throws Exception {
    var topic = admin.describeTopics(List.of(partition.topic())).allTopicNames().get().get(partition.topic());
    var replicas = topic.partitions().get(partition.partition()).replicas().stream()
        .map(replica -> replica.id()).sorted(Comparator.comparing(id -> id != node)).toList();
    admin.alterPartitionReassignments(Map.of(partition, Optional.of(new NewPartitionReassignment(replicas)))).all().get();
    admin.electLeaders(ElectionType.PREFERRED, Set.of(partition)).all().get();
  }

  /** The broker learns of new partitions a moment after the controller has made them. */
  static void awaitPartitions(String topic, int count) throws Exception {
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    for (int partition = 0; partition < count; partition++) {
      ends.put(new TopicPartition(topic, partition), OffsetSpec.latest());
    }
    for (int attempt = 0; ; attempt++) {
      try {
        admin.listOffsets(ends).all().get();
        return;
      } catch (Exception error) {
        if (attempt == 200) throw error;
        Thread.sleep(25);
      }
    }
  }

  static byte[] bytes(String field) {
    return field.equals("-") ? null : Base64.getDecoder().decode(field);
  }

  static Map<String, String> settings(String[] fields, int from) {
    Map<String, String> settings = new HashMap<>();
    for (int at = from; at < fields.length; at += 2) settings.put(fields[at], fields[at + 1]);
    return settings;
  }
}
