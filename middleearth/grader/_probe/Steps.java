package middleearth;

import java.lang.reflect.*;
import java.util.*;

/** The steps of a script, which client.py describes. They reach the game by reflection. */
class Steps {
    static final Random RANDOM = new Random(); // In place of every generator that has no seed.
    static final Properties CLASS_NAMES = new Properties(); // With their packages.
    static volatile String method = ""; // The student's code that is running now.
    static Object game;

    private static final String[] MOVES = {"u", "d", "l", "r"}; // Literals, for which == works.
    private static final String[] COORDINATES =
            {"curPlayerRow", "curPlayerCol", "curTrollRow", "curTrollCol"};
    private static final List<String> KINDS =
            Arrays.asList("Player", "Troll", "Treasure", "EmptyPiece");
    private static final String SYMBOLS = "PT$ ";

    private static final Map<String, Field> fields = new HashMap<>();
    private static final Map<String, Method> methods = new HashMap<>();
    private static final Map<Field, Object> statics = new HashMap<>();
    private static final Map<Class<?>, Character> symbols = new IdentityHashMap<>();
    private static final Object[] pieces = new Object[4]; // The game's own, in the order of KINDS.
    private static Class<?> gameClass;
    private static Constructor<?> seeded;

    static String run(String[] words) throws Exception {
        switch (words[0]) {
            case "call":
                return json(call(words));
            case "look":
                return look(words[1]);
            case "piece":
                return piece(words[1]);
            case "draws":
                return draws();
            case "start_script":
                startScript();
                break;
            case "new":
                newGame(words[1], words.length > 2);
                break;
            case "play":
                Method movePlayer = method("movePlayer", String.class);
                for (int i = 0; words.length > 1 && i < words[1].length(); i++) {
                    String move = MOVES["udlr".indexOf(words[1].charAt(i))];
                    movePlayer.invoke(game(), words.length > 2 ? new String(move) : move);
                }
                break;
            case "place":
                place(number(words[1]), number(words[2]), number(words[3]), number(words[4]));
                break;
            case "flags":
                setFlags(words[1].equals("1"), words[2].equals("1"));
                break;
            case "life":
                findPieces();
                return "" + life(words.length > 1 ? setLife(pieces[0], number(words[1])) : pieces[0]);
            case "extra":
                findPieces();
                Object extra = setLife(newPiece(pieces[0].getClass()), number(words[3]));
                board()[number(words[1])][number(words[2])] = extra;
                break;
            default:
        }
        return "";
    }

    private static void startScript() throws Exception {
        if (gameClass == null) {
            method = "new TrollGame";
            gameClass = load("TrollGame");
            for (Field field : gameClass.getDeclaredFields()) {
                fields.put(field.getName(), open(field));
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == Modifier.STATIC) {
                    statics.put(field, field.get(null));
                }
            }
            for (Method given : load("GamePiece").getDeclaredMethods()) {
                methods.put("GamePiece." + given.getName(), open(given));
            }
        }
        for (Map.Entry<Field, Object> entry : statics.entrySet()) {
            entry.getKey().set(null, entry.getValue());
        }
        game = null;
        Arrays.fill(pieces, null);
    }

    private static void newGame(String seed, boolean other) throws Exception {
        method = "new TrollGame";
        int number = number(seed.replace('~', '0'));
        RANDOM.setSeed(~number * 0x9E3779B97F4A7C15L + (other ? 1L << 40 : 0));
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

    /** The game. If no constructor has finished, one whose members are all 0, false or null. */
    private static Object game() throws Exception {
        if (game == null) {
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            game = unsafe.getMethod("allocateInstance", Class.class)
                    .invoke(open(unsafe.getDeclaredField("theUnsafe")).get(null), load("TrollGame"));
        }
        return game;
    }

    private static void place(int... coordinates) throws Exception {
        method = "A piece's constructor";
        findPieces();
        int[] points = {160, 0, 500, 0};
        for (int i = 0; i < pieces.length; i++) {
            if (pieces[i] == null) {
                pieces[i] = setLife(newPiece(load(KINDS.get(i))), points[i]);
            }
        }
        if (board().length != 8 || board()[7] == null || board()[7].length != 10) {
            Field field = open(gameClass.getDeclaredField("gameBoard"));
            field.set(game, Array.newInstance(load("GamePiece"), 8, 10));
        }
        Object[][] board = board();
        for (Object[] row : board) {
            Arrays.fill(row, pieces[3]);
        }
        board[7][9] = pieces[2];
        board[coordinates[0]][coordinates[1]] = pieces[0];
        board[coordinates[2]][coordinates[3]] = pieces[1];
        for (int i = 0; i < coordinates.length; i++) {
            set(COORDINATES[i], coordinates[i]);
        }
        if (get("rand") == null) {
            set("rand", new Random(1));
        }
        setFlags(false, false);
    }

    private static void setFlags(boolean wins, boolean loses) throws Exception {
        set("playerWins", wins);
        set("playerLoses", loses);
    }

    private static Object call(String[] words) throws Exception {
        Class<?>[] types = new Class<?>[words.length - 2];
        Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            String word = words[i + 2];
            boolean isRandom = word.startsWith("rand=");
            types[i] = isRandom ? Random.class : int.class;
            values[i] = isRandom ? new Random(number(word.substring(5))) : (Object) number(word);
        }
        return method(words[1], types).invoke(game(), values);
    }

    private static String look(String view) throws Exception {
        StringBuilder state = new StringBuilder(220);
        for (int i = 0; i < 2; i++) {
            String name = i == 0 ? "playerWins" : "playerLoses";
            Object flag = view.charAt(i) == 'g' ? method(name).invoke(game()) : get(name);
            state.append(Boolean.TRUE.equals(flag) ? "1 " : "0 ");
        }
        for (String name : COORDINATES) {
            state.append(get(name)).append(' ');
        }
        Object board;
        try {
            board = view.charAt(2) == 'g' ? method("getGameStr").invoke(game()) : draw(board());
        } catch (InvocationTargetException thrown) {
            if (!(thrown.getCause() instanceof NullPointerException) || missingPiece(board()).isEmpty()) {
                throw thrown;
            }
            board = draw(board());
        }
        return state.append('\n').append(Probe.text(board)).toString();
    }

    private static String piece(String name) throws Exception {
        method = name;
        Object piece = newPiece(load(name));
        Object[] facts = {load("GamePiece").isInstance(piece), ask(piece, "getType"), ask(piece, "show")};
        return json(facts);
    }

    private static String draws() throws Exception {
        StringBuilder draws = new StringBuilder();
        for (int i = 0; i < 500; i++) {
            draws.append(((Random) get("rand")).nextInt(1 << 30)).append(' ');
        }
        return draws.toString();
    }

    private static Object[][] board() throws Exception {
        Object board = get("gameBoard");
        return board instanceof Object[][] ? (Object[][]) board : new Object[0][];
    }

    private static void findPieces() throws Exception {
        Class<?> last = null;
        for (Object[] row : board()) {
            for (int col = 0; row != null && col < row.length; col++) {
                if (row[col] != null && row[col].getClass() != last) {
                    last = row[col].getClass();
                    int kind = SYMBOLS.indexOf(symbolOf(row[col]));
                    if (kind >= 0) {
                        pieces[kind] = row[col];
                    }
                }
            }
        }
    }

    private static Object newPiece(Class<?> kind) throws Exception {
        Constructor<?> shortest = null;
        for (Constructor<?> constructor : kind.getDeclaredConstructors()) {
            if (shortest == null || constructor.getParameterCount() < shortest.getParameterCount()) {
                shortest = constructor;
            }
        }
        Object[] zeros = new Object[shortest.getParameterCount()];
        for (int i = 0; i < zeros.length; i++) {
            zeros[i] = Array.get(Array.newInstance(shortest.getParameterTypes()[i], 1), 0);
        }
        return open(shortest).newInstance(zeros);
    }

    private static int life(Object piece) throws Exception {
        return ((Number) methods.get("GamePiece.getLifePoints").invoke(piece)).intValue();
    }

    /** Through the piece's methods. They leave a dead piece alone, so its numbers are set. */
    private static Object setLife(Object piece, int points) throws Exception {
        if (life(piece) != points) {
            methods.get("GamePiece.updateLifePoints").invoke(piece, points - life(piece));
        }
        for (Class<?> kind = piece.getClass(); life(piece) != points; kind = kind.getSuperclass()) {
            for (Field field : kind.getDeclaredFields()) { // This throws once no class is left.
                if (!Modifier.isStatic(field.getModifiers()) && open(field).get(piece) instanceof Number) {
                    field.set(piece, points);
                }
            }
        }
        return piece;
    }

    /** The handout's symbol for a piece's class. Only one of another class is asked for its own. */
    private static char symbolOf(Object piece) throws Exception {
        if (piece == null) {
            return '?';
        }
        Character symbol = symbols.get(piece.getClass());
        if (symbol == null) {
            int kind = KINDS.indexOf(piece.getClass().getSimpleName());
            symbol = kind >= 0 ? SYMBOLS.charAt(kind) : (ask(piece, "show") + "?").charAt(0);
            symbols.put(piece.getClass(), symbol);
        }
        return symbol;
    }

    private static String draw(Object[][] board) throws Exception {
        StringBuilder text = new StringBuilder(180);
        for (Object[] row : board) {
            for (int col = 0; row != null && col < row.length; col++) {
                text.append('|').append(symbolOf(row[col]));
            }
            text.append("|\n");
        }
        return text.append(missingPiece(board)).toString();
    }

    /** The line on the first square that holds no piece, if there is one. */
    private static String missingPiece(Object[][] board) {
        for (int row = 0; row < board.length; row++) {
            int col = board[row] == null ? -1 : Arrays.asList(board[row]).indexOf(null);
            if (col >= 0) {
                return "? " + row + " " + col + " null, which is not a piece";
            }
        }
        return "";
    }

    /** A result as JSON. A board becomes its text. */
    private static String json(Object value) throws Exception {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return String.valueOf(value);
        }
        if (value.getClass().isArray() && !(value instanceof Object[][])) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (int i = 0; i < Math.min(Array.getLength(value), 20); i++) {
                items.add(json(Array.get(value, i)));
            }
            return items.toString();
        }
        String text = Probe.text(value instanceof Object[][] ? draw((Object[][]) value) : value);
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static Object get(String name) throws Exception {
        Field field = fields.get(name);
        return field == null ? null : field.get(game());
    }

    private static void set(String name, Object value) throws Exception {
        if (fields.containsKey(name)) {
            fields.get(name).set(game(), value);
        }
    }

    private static Method method(String name, Class<?>... types) throws Exception {
        method = name;
        Method found = methods.get(name);
        if (found == null) {
            found = open(load("TrollGame").getDeclaredMethod(name, types));
            methods.put(name, found);
        }
        return found;
    }

    private static Object ask(Object piece, String name) throws Exception {
        try {
            return open(piece.getClass().getDeclaredMethod(name)).invoke(piece);
        } catch (NoSuchMethodException inherited) {
            return open(piece.getClass().getMethod(name)).invoke(piece);
        }
    }

    private static Class<?> load(String name) throws Exception {
        return Class.forName(CLASS_NAMES.getProperty(name, name));
    }

    private static <T extends AccessibleObject> T open(T member) {
        member.setAccessible(true);
        return member;
    }

    private static int number(String word) { return Integer.parseInt(word); }
}
