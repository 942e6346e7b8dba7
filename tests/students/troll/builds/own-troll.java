    // The troll's square is in a member of its own, and the getters set their flags.

    private int[] troll;

    private GamePiece[][] initBoard(int rows, int cols, Random rand) {
        troll = drawTroll(rows, cols, rand);
        return boardWith(troll);
    }

    public void movePlayer(String direction) {
        int oldRow = curPlayerRow, oldCol = curPlayerCol;
        pay(direction);
        if (curPlayerRow == troll[0] && curPlayerCol == troll[1]) {
            if (fault("survives stepping onto the troll")) {
                curPlayerRow = oldRow;
                curPlayerCol = oldCol;
            } else {
                overwritePositionWithEmpty(oldRow, oldCol);
            }
            return;
        }
        if (fault("swaps the treasure")) swapPosition(oldRow, oldCol, curPlayerRow, curPlayerCol);
        else overwritePosition(oldRow, oldCol, curPlayerRow, curPlayerCol);
        int[] next = fault("aims at the old square")
                ? calcNewTrollCoordinates(oldRow, oldCol, troll[0], troll[1])
                : calcNewTrollCoordinates(curPlayerRow, curPlayerCol, troll[0], troll[1]);
        if (next[0] == curPlayerRow && next[1] == curPlayerCol && fault("survives being caught")) return;
        if (fault("leaves a trail")) gameBoard[next[0]][next[1]] = new Troll();
        else overwritePosition(troll[0], troll[1], next[0], next[1]);
        troll = next;
    }

    public boolean playerWins() {
        if (fault("a win needs life") && !playerAlive(curPlayerRow, curPlayerCol)) return false;
        if (playerFoundTreasure(curPlayerRow, curPlayerCol) && !playerLoses()) playerWins = true;
        return playerWins;
    }

    public boolean playerLoses() {
        if (troll[0] == curPlayerRow && troll[1] == curPlayerCol) playerLoses = true;
        return playerLoses;
    }
