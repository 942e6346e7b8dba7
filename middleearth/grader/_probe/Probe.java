package middleearth;

import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.reflect.*;
import java.util.*;

/**
 * Plays a submission's TrollGame for the referee, and judges nothing. _probe.py has the protocol.
 *
 * <p>It keeps to Java 8, and does without lambdas and streams, which would slow its start.
 */
public class Probe implements Runnable {
    private static final char FIELD = '\u001f';
    private static final char ANSWER = '\u001e';
    private static final long LOOP_NANOS = 400_000_000L;
    private static final Random LUCK = new Random();
    private static final String[] MOVES = {"u", "d", "l", "r"};

    private static final Properties classNames = new Properties();
    private static final Map<String, Method> methods = new HashMap<>();
    private static final StringBuilder answers = new StringBuilder();
    private static Constructor<?> seeded;
    private static Object game;
    private static volatile String calling = "";
    private static volatile int request; // Odd while one is being answered.

    // The grader rewrites the submission to call these three in place of Java's own.
    public static Random luck() { return LUCK; }

    public static void sleep(long millis) throws InterruptedException {}

    public static void exit(int status) { throw new Error("System.exit must not be called"); }

    /** Takes pairs such as Player game.Player, and watches for an endless loop. */
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < args.length; i += 2) {
            classNames.put(args[i], args[i + 1]);
        }
        PrintStream nowhere = new PrintStream(new OutputStream() {
            public void write(int ignored) {}

            public void write(byte[] ignored, int start, int length) {}
        });
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(nowhere);
        System.setErr(nowhere);
        Thread player = new Thread(null, new Probe(), "player", 256 * 1024);
        player.start();
        // A loop is measured in processor time, so that a busy machine changes nothing.
        long start = 0;
        for (int seen = 0, ticks = 0, asleep = 0; player.isAlive(); Thread.sleep(50)) {
            if (request % 2 == 0 || request != seen) {
                seen = request;
                ticks = asleep = 0;
            } else if (++ticks >= 2) {
                long now = ManagementFactory.getThreadMXBean().getThreadCpuTime(player.getId());
                start = ticks == 2 ? now : start;
                asleep += player.getState() == Thread.State.RUNNABLE ? 0 : 1;
                if (now - start > LOOP_NANOS || asleep > 100) {
                    giveUp(seen, "loop", "");
                }
            }
        }
        Runtime.getRuntime().halt(0);
    }

    public void run() {
        try (Reader in = new FileReader(FileDescriptor.in)) {
            BufferedReader lines = new BufferedReader(in);
            for (String line; (line = lines.readLine()) != null; send()) {
                for (String words : line.split(";")) {
                    request++;
                    String answer = answerOrCrash(words.split(" "));
                    synchronized (answers) {
                        answers.append(answer).append(ANSWER);
                        request++;
                    }
                }
            }
        } catch (IOException refereeHasGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static String answerOrCrash(String[] words) throws IOException {
        try {
            return answer(words);
        } catch (Throwable thrown) {
            while (thrown instanceof InvocationTargetException
                    || thrown instanceof ExceptionInInitializerError) {
                thrown = thrown.getCause();
            }
            String name = thrown.getClass().getSimpleName();
            if (thrown instanceof OutOfMemoryError) {
                game = null;
                giveUp(request, name, "it kept making objects");
            }
            String message = thrown.getMessage() == null ? "" : text(thrown.getMessage());
            return "!" + name + FIELD + message + FIELD + calling + FIELD + place(thrown);
        }
    }

    private static String answer(String[] words) throws Exception {
        switch (words[0]) {
            case "load":
                return "";
            case "piece":
                return piece(words[1]);
            case "call":
                return call(words);
            default:
        }
        String moves = words[2];
        start(words[1]);
        play(moves, 0, moves.length() - 1);
        String before = words[0].equals("replay") ? state() : "";
        play(moves, moves.length() - 1, moves.length());
        switch (words[0]) {
            case "play":
                return state();
            case "replay":
                return before + FIELD + state();
            case "points":
                return text(invoke("getTreasurePoints"));
            case "life":
                return life();
            default:
                Random random = (Random) member(Random.class);
                StringBuilder draws = new StringBuilder();
                for (int i = 0; random != null && i < 500; i++) {
                    draws.append(random.nextInt(1 << 30)).append(' ');
                }
                return draws.toString();
        }
    }

    private static void start(String seed) throws Exception {
        calling = "new TrollGame";
        int number = Integer.parseInt(seed.replace('~', '0'));
        LUCK.setSeed(~number * 0x9E3779B97F4A7C15L);
        if (seed.charAt(0) == '~') {
            game = open(load("TrollGame").getDeclaredConstructor()).newInstance();
            return;
        }
        if (seeded == null) {
            try {
                seeded = open(load("TrollGame").getDeclaredConstructor(long.class));
            } catch (NoSuchMethodException takesAnInt) {
                seeded = open(load("TrollGame").getDeclaredConstructor(int.class));
            }
        }
        game = seeded.newInstance(number);
    }

    private static void play(String moves, int from, int to) throws Exception {
        Method move = null;
        for (int i = from; i < to; i++) {
            int direction = "udlr".indexOf(moves.charAt(i));
            if (direction >= 0) {
                calling = "movePlayer";
                move = move == null ? method(calling, String.class) : move;
                move.invoke(game, MOVES[direction]); // A literal, so that == works as in JUnit.
            } else if (moves.charAt(i) == 'n') {
                invoke("resetGame");
            } else if (moves.charAt(i) == 't') {
                sendTrollBack();
            }
        }
    }

    private static void sendTrollBack() throws Exception {
        Field row = open(game.getClass().getDeclaredField("curTrollRow"));
        Field col = open(game.getClass().getDeclaredField("curTrollCol"));
        Object[][] board = (Object[][]) member(Object[][].class);
        Object troll = board[row.getInt(game)][col.getInt(game)];
        board[row.getInt(game)][col.getInt(game)] = board[0][0];
        board[0][0] = troll;
        row.setInt(game, 0);
        col.setInt(game, 0);
    }

    private static String state() throws Exception {
        String wins = Boolean.TRUE.equals(invoke("playerWins")) ? "W" : "-";
        String loses = Boolean.TRUE.equals(invoke("playerLoses")) ? "L" : "-";
        return wins.concat(loses).concat(text(invoke("getGameStr")));
    }

    private static String piece(String name) throws Exception {
        calling = "new " + name;
        Class<?> kind = load(name);
        Class<?> parent = kind;
        while (parent != null && !parent.getSimpleName().equals("GamePiece")) {
            parent = parent.getSuperclass();
        }
        Constructor<?> shortest = null;
        for (Constructor<?> one : kind.getDeclaredConstructors()) {
            if (shortest == null || one.getParameterCount() < shortest.getParameterCount()) {
                shortest = one;
            }
        }
        Object[] zeros = new Object[shortest.getParameterCount()];
        for (int i = 0; i < zeros.length; i++) {
            zeros[i] = Array.get(Array.newInstance(shortest.getParameterTypes()[i], 1), 0);
        }
        Object piece = open(shortest).newInstance(zeros);
        return (parent == null ? "no" : "yes") + FIELD + text(ask(piece, "getType"))
                + FIELD + text(ask(piece, "show"));
    }

    private static String call(String[] words) throws Exception {
        start(words[1]);
        int change = Integer.parseInt(words[2]);
        if (change != 0 && player() != null) {
            open(player().getClass().getMethod("updateLifePoints", int.class))
                    .invoke(player(), change);
        }
        Class<?>[] types = new Class<?>[words.length - 4];
        Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            boolean isRandom = words[i + 4].equals("rand");
            types[i] = isRandom ? Random.class : int.class;
            values[i] = isRandom ? LUCK : Integer.valueOf(words[i + 4]);
        }
        String before = shape(member(Object[][].class)) + FIELD + life();
        calling = words[3];
        String result = shape(method(calling, types).invoke(game, values));
        return result + FIELD + before + FIELD + shape(member(Object[][].class)) + FIELD + life();
    }

    /** A value as JSON, with each piece as the name of its class. */
    private static String shape(Object value) {
        if (value == null || value instanceof Integer || value instanceof Boolean) {
            return String.valueOf(value);
        }
        if (!value.getClass().isArray()) {
            return '"' + value.getClass().getSimpleName() + '"';
        }
        StringJoiner items = new StringJoiner(",", "[", "]");
        for (int i = 0; i < Math.min(Array.getLength(value), 20); i++) {
            items.add(shape(Array.get(value, i)));
        }
        return items.toString();
    }

    private static Object player() throws Exception {
        Object[][] board = (Object[][]) member(Object[][].class);
        return board == null || board.length == 0 || board[0].length == 0 ? null : board[0][0];
    }

    private static String life() throws Exception {
        return player() == null ? "null" : shape(ask(player(), "getLifePoints"));
    }

    /** The game's first member variable of that type. */
    private static Object member(Class<?> type) throws Exception {
        for (Field field : game.getClass().getDeclaredFields()) {
            if (type.isAssignableFrom(field.getType())) {
                return open(field).get(game);
            }
        }
        return null;
    }

    private static Class<?> load(String name) throws Exception {
        return Class.forName(classNames.getProperty(name, name));
    }

    private static Object invoke(String name) throws Exception {
        calling = name;
        return method(name).invoke(game);
    }

    private static Object ask(Object piece, String name) throws Exception {
        try {
            return open(piece.getClass().getDeclaredMethod(name)).invoke(piece);
        } catch (NoSuchMethodException inherited) {
            return open(piece.getClass().getMethod(name)).invoke(piece);
        }
    }

    private static Method method(String name, Class<?>... types) throws Exception {
        Method method = methods.get(name);
        if (method == null) {
            method = open(game.getClass().getDeclaredMethod(name, types));
            methods.put(name, method);
        }
        return method;
    }

    private static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }

    private static String text(Object value) {
        String text = String.valueOf(value);
        text = text.substring(0, Math.min(text.length(), 1000));
        return text.replace(FIELD, '?').replace(ANSWER, '?');
    }

    /** The submission's innermost line; or, since a stack overflows anywhere, one that recurs. */
    private static String place(Throwable thrown) {
        List<String> places = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String owner = frame.getClassName();
            if (!owner.startsWith("java.") && !owner.startsWith("jdk.")
                    && !owner.startsWith("sun.") && !owner.equals(Probe.class.getName())) {
                places.add(frame.getFileName() + ":" + frame.getLineNumber());
            }
        }
        if (thrown instanceof StackOverflowError && places.size() > 60) {
            return Collections.min(places.subList(30, 60));
        }
        return places.isEmpty() ? "" : places.get(0);
    }

    /** Answers that request with a crash, and ends: nothing else can stop the submission. */
    private static void giveUp(int stuck, String name, String message) throws IOException {
        synchronized (answers) {
            if (request == stuck) {
                answers.append("!!" + name + FIELD + message + FIELD + calling + FIELD + ANSWER);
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
