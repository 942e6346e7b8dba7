import java.util.Random;

/** A correct submission as far as a transcript can tell. It has the public methods only. */
public class TrollGame {
    private static final int ROWS = 8;
    private static final int COLS = 10;
    private static final boolean ROW_ON_A_TIE = false;

    private final Random rand;
    private final GamePiece treasure = new Treasure(500);
    private GamePiece player;
    private int row, col, trollRow, trollCol;
    private boolean won, lost;

    public TrollGame(int seed) {
        rand = new Random(seed);
        resetGame();
    }

    public void resetGame() {
        player = new Player(160);
        row = col = 0;
        won = lost = false;
        do {
            trollRow = 1 + rand.nextInt(ROWS - 1);
            trollCol = 1 + rand.nextInt(COLS - 1);
        } while (isCorner(trollRow, trollCol));
    }

    public void movePlayer(String direction) {
        if (player.isAlive()) {
            player.updateLifePoints(-10);
            switch (direction) {
                case "u": row = Math.max(row - 1, 0); break;
                case "d": row = Math.min(row + 1, ROWS - 1); break;
                case "l": col = Math.max(col - 1, 0); break;
                default: col = Math.min(col + 1, COLS - 1);
            }
        }
        int down = row - trollRow;
        int right = col - trollCol;
        int distance = Math.abs(down) + Math.abs(right);
        won = isCorner(row, col) && distance > 0;
        lost = !won && distance <= 1;
        if (won && distance == 1) {
            return;
        }
        if (Math.abs(down) > Math.abs(right) || Math.abs(down) == Math.abs(right) && ROW_ON_A_TIE) {
            trollRow += Integer.signum(down);
        } else {
            trollCol += Integer.signum(right);
        }
    }

    public boolean playerWins() { return won; }

    public boolean playerLoses() { return lost; }

    public int getTreasurePoints() { return treasure.getLifePoints(); }

    public String getGameStr() {
        StringBuilder text = new StringBuilder();
        for (int r = 0; r < ROWS; r++) {
            for (int c = 0; c < COLS; c++) {
                text.append("|").append(symbolAt(r, c));
            }
            text.append("|\n");
        }
        return text.toString();
    }

    private String symbolAt(int r, int c) {
        if (r == trollRow && c == trollCol) {
            return "T";
        }
        if (r == row && c == col) {
            return player.show();
        }
        return isCorner(r, c) ? treasure.show() : " ";
    }

    private static boolean isCorner(int r, int c) { return r == ROWS - 1 && c == COLS - 1; }
}
