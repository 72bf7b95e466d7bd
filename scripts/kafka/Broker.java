import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.common.acl.*;
import org.apache.kafka.common.resource.*;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/**
 * Formats and starts a KRaft node in one JVM, which is seconds quicker than two.
 * Arguments: the server's properties file, and the cluster's id. Data that is already there is kept.
 */
public class Broker {
    private static final String USER_PREFIX = "riffle.user.";

    public static void main(String[] args) {
        haltWithParent();
        try {
            format(args[0], args[1]);
            var properties = Utils.loadProps(args[0]);
            new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM).startup();
            if (properties.containsKey("authorizer.class.name")) addUsersAndAcls(properties);
            System.out.println("ready");
        } catch (Throwable failure) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static void format(String config, String clusterId) {
        String[] command = {"format", "--ignore-formatted", "--cluster-id=" + clusterId, "--config", config};
        int status = StorageTool.execute(command, new PrintStream(OutputStream.nullOutputStream()));
        if (status != 0) throw new IllegalStateException("The storage tool failed with status " + status);
    }

    /**
     * Whoever has signed in may do nothing with a topic or group named forbidden-*, and only describe one named
     * unreadable-*. They can still delete such a topic, as the cluster itself has no ACL.
     */
    private static void addUsersAndAcls(Properties properties) throws Exception {
        var acls = new ArrayList<AclBinding>();
        for (var type : List.of(ResourceType.TOPIC, ResourceType.GROUP)) {
            acls.add(acl(type, "forbidden-", AclOperation.ALL, AclPermissionType.DENY));
            acls.add(acl(type, "unreadable-", AclOperation.DESCRIBE, AclPermissionType.ALLOW));
        }
        var address = properties.getProperty("listeners").split(",")[0];
        try (var admin = Admin.create(Map.of("bootstrap.servers", address))) {
            // One request may alter a user only once.
            for (var mechanism : List.of(ScramMechanism.SCRAM_SHA_256, ScramMechanism.SCRAM_SHA_512)) {
                var users = new ArrayList<UserScramCredentialAlteration>();
                for (var key : properties.stringPropertyNames()) {
                    if (!key.startsWith(USER_PREFIX)) continue;
                    var name = key.substring(USER_PREFIX.length());
                    var info = new ScramCredentialInfo(mechanism, 4096);
                    users.add(new UserScramCredentialUpsertion(name, info, properties.getProperty(key)));
                }
                admin.alterUserScramCredentials(users).all().get();
            }
            admin.createAcls(acls).all().get();
            // The broker learns of all this in order, a moment after the controller.
            while (admin.describeAcls(AclBindingFilter.ANY).values().get().size() < acls.size()) Thread.sleep(20);
        }
    }

    private static AclBinding acl(ResourceType type, String prefix, AclOperation operation, AclPermissionType permission) {
        var entry = new AccessControlEntry("User:*", "*", operation, permission);
        return new AclBinding(new ResourcePattern(type, prefix, PatternType.PREFIXED), entry);
    }

    /** Standard input closes however the parent ends, so no broker is ever orphaned. */
    private static void haltWithParent() {
        new Thread(() -> {
            try {
                System.in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException brokenPipe) {
                // The parent has gone all the same.
            }
            Runtime.getRuntime().halt(0);
        }).start();
    }
}
