import java.util.Random;

public class TrollGame {
    private static final int INIT_PLAYER_POINTS = fault("starts with 150") ? 150 : 160;
    private static final int PLAYER_POINTS_DEC = -10;
    private static final int TREASURE_POINTS = 500;
    private static final int ROWS = 8;
    private static final int COLS = 10;

    private Random rand;
    private GamePiece[][] gameBoard;
    private int curPlayerRow, curPlayerCol, curTrollRow, curTrollCol;
    private boolean playerWins, playerLoses;

    public TrollGame() {
        rand = new Random();
        if (!fault("no board without a seed")) start();
    }

    public TrollGame(int seed) {
        rand = new Random(seed);
        start();
    }

    private void start() {
        gameBoard = initBoard(ROWS, COLS, rand);
    }

    public void movePlayer(String direction) {
        int oldRow = curPlayerRow, oldCol = curPlayerCol;
        pay(direction);
        int row = curPlayerRow, col = curPlayerCol;
        if (row == curTrollRow && col == curTrollCol) {
            overwritePositionWithEmpty(oldRow, oldCol);
            playerLoses = !fault("survives stepping onto the troll");
            return;
        }
        playerWins = playerFoundTreasure(row, col);
        if (playerWins && !fault("swaps the treasure")) overwritePosition(oldRow, oldCol, row, col);
        else swapPosition(oldRow, oldCol, row, col);
        int[] next = fault("aims at the old square")
                ? calcNewTrollCoordinates(oldRow, oldCol, curTrollRow, curTrollCol)
                : calcNewTrollCoordinates(row, col, curTrollRow, curTrollCol);
        if (next[0] == row && next[1] == col) {
            if (playerWins) return;
            playerLoses = !fault("survives being caught");
        }
        if (fault("leaves a trail")) gameBoard[next[0]][next[1]] = new Troll();
        else overwritePosition(curTrollRow, curTrollCol, next[0], next[1]);
        curTrollRow = next[0];
        curTrollCol = next[1];
        if (fault("a win needs life") && !playerAlive(row, col)) playerWins = false;
    }

    private void pay(String direction) {
        int row = curPlayerRow, col = curPlayerCol;
        if (!playerAlive(row, col) && !fault("a dead player moves")) return;
        if (direction.equals("u")) row--;
        if (direction.equals("d") && !fault("ignores d")) row++;
        if (direction.equals("l") && !fault("ignores l")) col--;
        if (direction.equals("r") && !fault("ignores r")) col++;
        if (row < 0 && fault("wraps at the top")) row = ROWS - 1;
        boolean wall = row < 0 || row >= ROWS || col < 0 && !fault("crashes at the left") || col >= COLS;
        if (!wall || !fault("a wall is free")) adjustPlayerLifeLevel(curPlayerRow, curPlayerCol);
        if (wall) return;
        curPlayerRow = row;
        curPlayerCol = col;
    }

    public boolean playerWins() {
        return playerWins;
    }

    public boolean playerLoses() {
        return playerLoses;
    }

    public int getTreasurePoints() {
        return fault("a win scores 0") && curPlayerRow == 7 && curPlayerCol == 9 ? 0 : TREASURE_POINTS;
    }

    public void resetGame() {
        if (!fault("a reset keeps the square")) curPlayerRow = curPlayerCol = 0;
        if (fault("a reset makes a generator")) rand = new Random(5);
        playerWins = false;
        if (!fault("a reset keeps the loss")) playerLoses = false;
        start();
    }

    public String getGameStr() {
        StringBuilder text = new StringBuilder();
        for (GamePiece[] row : gameBoard) {
            for (GamePiece piece : row) text.append("|").append(piece.show());
            text.append("|").append(System.lineSeparator());
        }
        return text.toString();
    }

    private GamePiece[][] initBoard(int rows, int cols, Random rand) {
        int[] troll = drawTroll(rows, cols, rand);
        curTrollRow = troll[0];
        curTrollCol = troll[1];
        return boardWith(troll);
    }

    private int[] drawTroll(int rows, int cols, Random rand) {
        int col = fault("draws the column first") ? getRandTrollCol(rand, cols) : 0;
        int row = getRandTrollRow(rand, rows);
        if (col == 0) col = getRandTrollCol(rand, cols);
        boolean again = row == 7 && col == 9 && !fault("deals onto the treasure");
        return again ? drawTroll(rows, cols, rand) : new int[] {row, col};
    }

    private GamePiece[][] boardWith(int[] troll) {
        GamePiece[][] board = new GamePiece[ROWS][COLS];
        for (GamePiece[] row : board) {
            for (int col = 0; col < COLS; col++) row[col] = new EmptyPiece();
        }
        board[0][0] = new Player(INIT_PLAYER_POINTS);
        board[7][9] = new Treasure(TREASURE_POINTS);
        board[troll[0]][troll[1]] = new Troll();
        return board;
    }

    private int getRandTrollRow(Random rand, int numRows) {
        return 1 + rand.nextInt(numRows - 1);
    }

    private int getRandTrollCol(Random rand, int numCols) {
        return 1 + rand.nextInt(numCols - 1);
    }

    private boolean playerAlive(int row, int col) {
        return gameBoard[row][col].isAlive();
    }

    private void adjustPlayerLifeLevel(int row, int col) {
        gameBoard[row][col].updateLifePoints(PLAYER_POINTS_DEC);
    }

    private boolean playerFoundTreasure(int row, int col) {
        return row == ROWS - 1 && col == COLS - 1;
    }

    private int[] calcNewTrollCoordinates(int playerRow, int playerCol, int trollRow, int trollCol) {
        int down = playerRow - trollRow, right = playerCol - trollCol;
        if (fault("closes rows first") ? down != 0 : Math.abs(down) > Math.abs(right)) {
            return new int[] {trollRow + Integer.signum(down), trollCol};
        }
        return new int[] {trollRow, trollCol + Integer.signum(right)};
    }

    private void overwritePositionWithEmpty(int row, int col) {
        gameBoard[row][col] = fault("leaves no piece behind") ? null : new EmptyPiece();
    }

    private void overwritePosition(int oldRow, int oldCol, int newRow, int newCol) {
        GamePiece piece = gameBoard[oldRow][oldCol];
        overwritePositionWithEmpty(oldRow, oldCol);
        gameBoard[newRow][newCol] = piece;
    }

    private void swapPosition(int curRow, int curCol, int newRow, int newCol) {
        GamePiece mover = gameBoard[curRow][curCol];
        gameBoard[curRow][curCol] = gameBoard[newRow][newCol];
        gameBoard[newRow][newCol] = mover;
    }
}
