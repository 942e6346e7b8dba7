import java.util.Random;

/** A second correct submission. It works out the whole round first, and then changes the board. */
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

    public TrollGame() {
        rand = new Random();
        resetGame();
    }

    public TrollGame(int seed) {
        rand = new Random(seed);
        resetGame();
    }

    public void movePlayer(String direction) {
        int newRow = curPlayerRow;
        int newCol = curPlayerCol;
        if (playerAlive(curPlayerRow, curPlayerCol)) {
            switch (direction) {
                case "u":
                    newRow = Math.max(0, curPlayerRow - 1);
                    break;
                case "d":
                    newRow = Math.min(ROWS - 1, curPlayerRow + 1);
                    break;
                case "l":
                    newCol = Math.max(0, curPlayerCol - 1);
                    break;
                default:
                    newCol = Math.min(COLS - 1, curPlayerCol + 1);
            }
            adjustPlayerLifeLevel(curPlayerRow, curPlayerCol);
        }
        int[] troll = calcNewTrollCoordinates(newRow, newCol, curTrollRow, curTrollCol);
        boolean meet = troll[0] == newRow && troll[1] == newCol;
        if (playerFoundTreasure(newRow, newCol)) {
            playerWins = true;
            overwritePosition(curPlayerRow, curPlayerCol, newRow, newCol);
            if (!meet) {
                swapPosition(curTrollRow, curTrollCol, troll[0], troll[1]);
            }
        } else if (meet) {
            playerLoses = true;
            overwritePositionWithEmpty(curPlayerRow, curPlayerCol);
            overwritePosition(curTrollRow, curTrollCol, troll[0], troll[1]);
        } else {
            swapPosition(curPlayerRow, curPlayerCol, newRow, newCol);
            overwritePosition(curTrollRow, curTrollCol, troll[0], troll[1]);
        }
        curPlayerRow = newRow;
        curPlayerCol = newCol;
        curTrollRow = troll[0];
        curTrollCol = troll[1];
    }

    public boolean playerWins() { return playerWins; }

    public boolean playerLoses() { return playerLoses; }

    public int getTreasurePoints() { return TREASURE_POINTS; }

    public void resetGame() {
        curPlayerRow = 0;
        curPlayerCol = 0;
        playerWins = false;
        playerLoses = false;
        gameBoard = initBoard(ROWS, COLS, rand);
    }

    private GamePiece[][] initBoard(int rows, int cols, Random rand) {
        GamePiece[][] board = new GamePiece[rows][cols];
        curTrollRow = getRandTrollRow(rand, rows);
        curTrollCol = getRandTrollCol(rand, cols);
        while (playerFoundTreasure(curTrollRow, curTrollCol)) {
            curTrollCol = getRandTrollCol(rand, cols);
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < cols; j++) {
                if (i == 0 && j == 0) {
                    board[i][j] = new Player(INIT_PLAYER_POINTS);
                } else if (i == curTrollRow && j == curTrollCol) {
                    board[i][j] = new Troll();
                } else if (i == rows - 1 && j == cols - 1) {
                    board[i][j] = new Treasure(TREASURE_POINTS);
                } else {
                    board[i][j] = new EmptyPiece();
                }
            }
        }
        return board;
    }

    private int getRandTrollRow(Random rand, int numRows) {
        return rand.nextInt(numRows - 1) + 1;
    }

    private int getRandTrollCol(Random rand, int numCols) {
        return rand.nextInt(numCols - 1) + 1;
    }

    private boolean playerAlive(int row, int col) {
        return gameBoard[row][col].getLifePoints() > 0;
    }

    private void adjustPlayerLifeLevel(int row, int col) {
        gameBoard[row][col].updateLifePoints(PLAYER_POINTS_DEC);
    }

    private boolean playerFoundTreasure(int row, int col) {
        return row == 7 && col == 9;
    }

    private int[] calcNewTrollCoordinates(int playerRow, int playerCol, int trollRow, int trollCol) {
        int[] next = {trollRow, trollCol};
        if (Math.abs(playerRow - trollRow) >= Math.abs(playerCol - trollCol)) {
            if (playerRow > trollRow) {
                next[0] = trollRow + 1;
            } else if (playerRow < trollRow) {
                next[0] = trollRow - 1;
            }
        } else if (playerCol > trollCol) {
            next[1] = trollCol + 1;
        } else {
            next[1] = trollCol - 1;
        }
        return next;
    }

    private void overwritePositionWithEmpty(int row, int col) {
        gameBoard[row][col] = new EmptyPiece();
    }

    private void overwritePosition(int oldRow, int oldCol, int newRow, int newCol) {
        if (oldRow != newRow || oldCol != newCol) {
            gameBoard[newRow][newCol] = gameBoard[oldRow][oldCol];
            gameBoard[oldRow][oldCol] = new EmptyPiece();
        }
    }

    private void swapPosition(int curRow, int curCol, int newRow, int newCol) {
        GamePiece other = gameBoard[newRow][newCol];
        gameBoard[newRow][newCol] = gameBoard[curRow][curCol];
        gameBoard[curRow][curCol] = other;
    }

    public String getGameStr() {
        String text = "";
        for (int i = 0; i < ROWS; i++) {
            for (int j = 0; j < COLS; j++) {
                text += "|" + gameBoard[i][j].show();
            }
            text += "|" + System.lineSeparator();
        }
        return text;
    }
}
