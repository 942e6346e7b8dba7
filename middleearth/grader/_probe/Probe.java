package middleearth;

import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.util.*;

/**
 * Runs scripts on a Java submission, and judges nothing. client.py describes the protocol.
 *
 * <p>It keeps to Java 8, and does without lambdas and streams, which would slow its start.
 */
public class Probe implements Runnable {
    private static final char FIELD = '\u001d';
    private static final char OUTPUT = '\u001f';
    private static final char ANSWER = '\u001e';
    private static final long LOOP_NANOS = 400_000_000L;
    private static final int MOST_TICKS_ASLEEP = 200;
    private static final int MOST_THREADS = 200;
    private static final String[] NOT_THE_STUDENTS =
            {"java.", "javax.", "jdk.", "sun.", "com.sun.", "com.apple.", "middleearth."};
    private static final StringBuilder answers = new StringBuilder();
    private static Throwable initializerFailure;
    private static volatile int scriptNumber; // Odd while a script is running.

    // The grader rewrites the submission to call these three in place of Java's own.
    public static Random random() { return Steps.RANDOM; }

    public static void sleep(Object... duration) throws InterruptedException {}

    public static void exit(int status) { throw new Error("System.exit must not be called"); }

    /** Takes pairs such as Player game.Player, and watches for an endless loop. */
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < args.length; i += 2) {
            Steps.CLASS_NAMES.put(args[i], args[i + 1]);
        }
        PrintStream nowhere = new PrintStream(new OutputStream() {
            public void write(int ignored) {}

            public void write(byte[] ignored, int start, int length) {}
        });
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(nowhere);
        System.setErr(nowhere);
        Thread worker = new Thread(null, new Probe(), "worker", 512 * 1024);
        worker.start();
        // A loop is measured in processor time, so that a busy machine changes nothing.
        long start = 0;
        long classes = 0;
        for (int seen = 0, ticks = 0, asleep = 0; worker.isAlive(); Thread.sleep(50)) {
            boolean isAsleep = worker.getState() != Thread.State.RUNNABLE;
            synchronized (answers) {
                if (isAsleep && ++asleep > MOST_TICKS_ASLEEP) {
                    giveUp(scriptNumber, "limit", "kept waiting, in a way that cannot be skipped");
                }
                if (Thread.activeCount() > MOST_THREADS) {
                    giveUp(scriptNumber, "limit", "started more than " + MOST_THREADS + " threads");
                }
            }
            if (scriptNumber % 2 == 0 || scriptNumber != seen) {
                seen = scriptNumber;
                ticks = 0;
            } else if (++ticks >= 2) {
                long now = ManagementFactory.getThreadMXBean().getThreadCpuTime(worker.getId());
                long loaded = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
                start = ticks == 2 || loaded != classes ? now : start; // Loading Swing is no loop.
                classes = loaded;
                if (now - start > LOOP_NANOS) {
                    giveUp(seen, "loop", "");
                }
            }
        }
        Runtime.getRuntime().halt(0);
    }

    public void run() {
        try (BufferedReader lines = new BufferedReader(new FileReader(FileDescriptor.in))) {
            for (String line; (line = lines.readLine()) != null; send()) {
                String[] scripts = line.split(";");
                for (int script = 1; script < scripts.length; script++) {
                    synchronized (answers) { scriptNumber++; }
                    runStep("start_script");
                    String[] outputs = scripts[script].split(" ");
                    for (int i = 0; i < outputs.length; i++) {
                        outputs[i] = runStep(outputs[i].split(","));
                    }
                    synchronized (answers) {
                        int first = outputs.length - Integer.parseInt(scripts[0]);
                        for (int i = Math.max(0, first); i < outputs.length; i++) {
                            answers.append(outputs[i]).append(i < outputs.length - 1 ? OUTPUT : ANSWER);
                        }
                        scriptNumber++;
                    }
                }
            }
        } catch (IOException graderHasGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static String runStep(String... words) throws IOException {
        try {
            return Steps.run(words);
        } catch (Throwable thrown) {
            while (thrown instanceof InvocationTargetException
                    || thrown instanceof ExceptionInInitializerError) {
                if (thrown instanceof ExceptionInInitializerError) {
                    initializerFailure = thrown.getCause();
                }
                thrown = thrown.getCause();
            }
            if (thrown instanceof NoClassDefFoundError && initializerFailure != null) {
                thrown = initializerFailure; // Java shows that only the first time.
            }
            if (thrown instanceof OutOfMemoryError) {
                Steps.game = null;
                giveUp(scriptNumber, "limit", "needed more threads or memory than fit in 128 MiB");
            }
            String message = thrown.getMessage() == null ? "" : text(thrown.getMessage());
            return "!" + thrown.getClass().getSimpleName() + FIELD + message + FIELD + Steps.method
                    + FIELD + line(thrown);
        }
    }

    static String text(Object value) {
        String text = String.valueOf(value);
        text = text.substring(0, Math.min(text.length(), 1000));
        return text.replace(FIELD, '?').replace(OUTPUT, '?').replace(ANSWER, '?');
    }

    /** The submission's innermost line; or, since a stack overflows anywhere, one that recurs. */
    private static String line(Throwable thrown) {
        List<String> lines = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (isStudents(frame.getClassName())) {
                lines.add(frame.getFileName() + ":" + frame.getLineNumber());
            }
        }
        if (thrown instanceof StackOverflowError && lines.size() > 60) {
            return Collections.min(lines.subList(30, 60));
        }
        return lines.isEmpty() ? "" : lines.get(0);
    }

    private static boolean isStudents(String className) {
        for (String start : NOT_THE_STUDENTS) {
            if (className.startsWith(start)) {
                return false;
            }
        }
        return true;
    }

    /** Answers that script with a crash, and ends: nothing else can stop the submission. */
    private static void giveUp(int stuck, String name, String message) throws IOException {
        synchronized (answers) {
            if (scriptNumber == stuck) {
                answers.append("!!" + name + FIELD + message + FIELD + Steps.method + FIELD + ANSWER);
                send();
                Runtime.getRuntime().halt(0);
            }
        }
    }

    private static void send() throws IOException {
        byte[] bytes = answers.toString().getBytes("UTF-8");
        answers.setLength(0);
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        out.write(("\n@answers " + bytes.length + "\n").getBytes("UTF-8"));
        out.write(bytes);
    }
}
