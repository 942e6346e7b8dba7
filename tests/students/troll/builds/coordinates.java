    // The getters compare coordinates, no flag is ever set, and every move is a swap.

    public void movePlayer(String direction) {
        int oldRow = curPlayerRow, oldCol = curPlayerCol;
        pay(direction);
        if (curPlayerRow == curTrollRow && curPlayerCol == curTrollCol) {
            if (fault("survives stepping onto the troll")) {
                curPlayerRow = oldRow;
                curPlayerCol = oldCol;
            } else {
                overwritePositionWithEmpty(oldRow, oldCol);
            }
            return;
        }
        if (playerFoundTreasure(curPlayerRow, curPlayerCol) && !fault("swaps the treasure")) {
            overwritePositionWithEmpty(7, 9);
        }
        swapPosition(oldRow, oldCol, curPlayerRow, curPlayerCol);
        int[] next = fault("aims at the old square")
                ? calcNewTrollCoordinates(oldRow, oldCol, curTrollRow, curTrollCol)
                : calcNewTrollCoordinates(curPlayerRow, curPlayerCol, curTrollRow, curTrollCol);
        if (next[0] == curPlayerRow && next[1] == curPlayerCol && fault("survives being caught")) return;
        overwritePositionWithEmpty(next[0], next[1]);
        swapPosition(curTrollRow, curTrollCol, next[0], next[1]);
        if (fault("leaves a trail")) gameBoard[curTrollRow][curTrollCol] = new Troll();
        curTrollRow = next[0];
        curTrollCol = next[1];
    }

    public boolean playerWins() {
        if (fault("a win needs life") && !playerAlive(curPlayerRow, curPlayerCol)) return false;
        return playerFoundTreasure(curPlayerRow, curPlayerCol) && !playerLoses();
    }

    public boolean playerLoses() {
        return curPlayerRow == curTrollRow && curPlayerCol == curTrollCol;
    }

    public void resetGame() {
        if (!fault("a reset keeps the square")) curPlayerRow = curPlayerCol = 0;
        if (fault("a reset makes a generator")) rand = new Random(5);
        start();
    }
