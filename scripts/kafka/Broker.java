import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;

/**
 * Formats and starts a KRaft node in one JVM, which is seconds quicker than two.
 * Arguments: the server's properties file, then any further arguments for the storage tool.
 */
public class Broker {
    public static void main(String[] args) {
        haltWithParent();
        try {
            format(args);
            new KafkaRaftServer(KafkaConfig.fromProps(Utils.loadProps(args[0]), false), Time.SYSTEM).startup();
            System.out.println("ready");
        } catch (Throwable failure) {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private static void format(String[] args) {
        var command = new ArrayList<>(List.of(args));
        command.addAll(0, List.of("format", "--cluster-id=" + Uuid.randomUuid(), "--config"));
        int status = StorageTool.execute(command.toArray(String[]::new), new PrintStream(OutputStream.nullOutputStream()));
        if (status != 0) throw new IllegalStateException("The storage tool failed with status " + status);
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
