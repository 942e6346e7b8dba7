import java.util.Random;

/** A correct submission, with the skeleton's members and helpers. mistakes.py edits its text. */
public class TrollGame {
    private static final int INIT_PLAYER_POINTS = 160;
    private static final int PLAYER_POINTS_DEC = -10;
    private static final int TREASURE_POINTS = 500;
    private static final int ROWS = 8;
    private static final int COLS = 10;

    private Random rand;
    private GamePiece[][] gameBoard;
    private int curPlayerRow, curPlayerCol, curTrollRow, curTrollCol;
    private boolean playerWins, playerLoses;
    private GamePiece treasure;

    public TrollGame() {
        rand = new Random();
        gameBoard = initBoard(ROWS, COLS, rand);
    }

    public TrollGame(int seed) {
        rand = new Random(seed);
        gameBoard = initBoard(ROWS, COLS, rand);
    }

    public void movePlayer(String direction) {
        int oldRow = curPlayerRow;
        int oldCol = curPlayerCol;
        int row = oldRow;
        int col = oldCol;
        boolean alive = playerAlive(oldRow, oldCol);
        boolean wall = false;
        if (alive) {
            if (direction.equals("u")) row--;
            if (direction.equals("d")) row++;
            if (direction.equals("l")) col--;
            if (direction.equals("r")) col++;
            wall = row < 0 || row >= ROWS || col < 0 || col >= COLS;
            if (wall) {
                row = oldRow;
                col = oldCol;
            }
            adjustPlayerLifeLevel(oldRow, oldCol);
        }
        curPlayerRow = row;
        curPlayerCol = col;
        if (row == curTrollRow && col == curTrollCol) {
            overwritePositionWithEmpty(oldRow, oldCol);
            playerLoses = true; // Onto the troll.
            return;
        }
        if (playerFoundTreasure(row, col)) {
            overwritePosition(oldRow, oldCol, row, col);
            playerWins = true;
        } else {
            swapPosition(oldRow, oldCol, row, col);
        }
        // The troll's turn.
        int[] next = calcNewTrollCoordinates(row, col, curTrollRow, curTrollCol);
        if (next[0] == row && next[1] == col) {
            if (playerWins) return;
            playerLoses = true; // Caught.
        }
        overwritePosition(curTrollRow, curTrollCol, next[0], next[1]);
        curTrollRow = next[0];
        curTrollCol = next[1];
        if (gameBoard[ROWS - 1][COLS - 1] instanceof EmptyPiece) gameBoard[ROWS - 1][COLS - 1] = treasure;
        // The round is over.
    }

    public boolean playerWins() { return playerWins; }

    public boolean playerLoses() { return playerLoses; }

    public int getTreasurePoints() { return treasure.getLifePoints(); }

    public void resetGame() {
        curPlayerRow = curPlayerCol = 0;
        playerWins = false;
        playerLoses = false;
        gameBoard = initBoard(ROWS, COLS, rand); // Again.
    }

    public String getGameStr() {
        StringBuilder text = new StringBuilder();
        for (GamePiece[] row : gameBoard) {
            for (GamePiece piece : row) {
                text.append("|").append(piece.show());
            }
            text.append("|").append(System.lineSeparator());
        }
        return text.toString();
    }

    private GamePiece[][] initBoard(int rows, int cols, Random rand) {
        GamePiece[][] board = new GamePiece[rows][cols];
        do {
            curTrollRow = getRandTrollRow(rand, rows);
            curTrollCol = getRandTrollCol(rand, cols);
        } while (curTrollRow == rows - 1 && curTrollCol == cols - 1);
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) {
                board[row][col] = new EmptyPiece();
            }
        }
        treasure = new Treasure(TREASURE_POINTS);
        board[0][0] = new Player(INIT_PLAYER_POINTS);
        board[rows - 1][cols - 1] = treasure;
        board[curTrollRow][curTrollCol] = new Troll();
        return board;
    }

    private int getRandTrollRow(Random rand, int numRows) { return 1 + rand.nextInt(numRows - 1); }

    private int getRandTrollCol(Random rand, int numCols) { return 1 + rand.nextInt(numCols - 1); }

    private boolean playerAlive(int row, int col) { return gameBoard[row][col].isAlive(); }

    private void adjustPlayerLifeLevel(int row, int col) {
        gameBoard[row][col].updateLifePoints(PLAYER_POINTS_DEC);
    }

    private boolean playerFoundTreasure(int row, int col) { return row == ROWS - 1 && col == COLS - 1; }

    private int[] calcNewTrollCoordinates(int playerRow, int playerCol, int trollRow, int trollCol) {
        int down = playerRow - trollRow;
        int right = playerCol - trollCol;
        boolean tie = Math.abs(down) == Math.abs(right);
        boolean rowOnATie = false;
        boolean byRow = tie ? rowOnATie : Math.abs(down) > Math.abs(right);
        if (byRow) return new int[] {trollRow + Integer.signum(down), trollCol};
        return new int[] {trollRow, trollCol + Integer.signum(right)};
    }

    private void overwritePositionWithEmpty(int row, int col) { gameBoard[row][col] = new EmptyPiece(); }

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
