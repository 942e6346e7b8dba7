    // Four copied blocks, a life counter that goes into a new Player, and an initBoard that assigns.

    private int life;

    private void start() {
        if (gameBoard == null || !fault("a reset keeps the life")) life = INIT_PLAYER_POINTS;
        initBoard(ROWS, COLS, rand);
    }

    private GamePiece[][] initBoard(int rows, int cols, Random rand) {
        int[] troll = drawTroll(rows, cols, rand);
        curTrollRow = troll[0];
        curTrollCol = troll[1];
        gameBoard = boardWith(troll);
        return gameBoard;
    }

    private void pay(String direction) {
        if (life <= 0 && !fault("a dead player moves")) return;
        if (direction.equals("u")) {
            if (curPlayerRow > 0 || !fault("a wall is free")) adjustPlayerLifeLevel(curPlayerRow, curPlayerCol);
            if (curPlayerRow > 0) curPlayerRow--;
            else if (fault("wraps at the top")) curPlayerRow = 7;
        } else if (direction.equals("d") && !fault("ignores d")) {
            if (curPlayerRow < 7 || !fault("a wall is free")) adjustPlayerLifeLevel(curPlayerRow, curPlayerCol);
            if (curPlayerRow < 7) curPlayerRow++;
        } else if (direction.equals("l") && !fault("ignores l")) {
            adjustPlayerLifeLevel(curPlayerRow, curPlayerCol);
            if (curPlayerCol > 0 || fault("crashes at the left")) curPlayerCol--;
        } else if (direction.equals("r") && !fault("ignores r")) {
            adjustPlayerLifeLevel(curPlayerRow, curPlayerCol);
            if (curPlayerCol < 9) curPlayerCol++;
        }
    }

    private void adjustPlayerLifeLevel(int row, int col) {
        life += PLAYER_POINTS_DEC;
        gameBoard[row][col] = new Player(life);
    }
