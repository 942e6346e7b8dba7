"""Submissions, as edits to the correct one in solutions/java/. Each mistake names the rules that it loses.

A rule with ? after it cannot be tested, because of the mistake. `helpers` stands for one helper's point.
"""

from pathlib import Path

SOLUTIONS = ("java", "python", "java-2", "python-2")


def solution(name):
    """The text of each file of a correct submission."""
    folder = Path(__file__).parent / "solutions" / name
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


CORRECT = solution("java")

ROW = "curTrollRow = getRandTrollRow(rand, rows);"
COL = "curTrollCol = getRandTrollCol(rand, cols);"
AGAIN = "while (curTrollRow == rows - 1 && curTrollCol == cols - 1);"
AT_WALL = "if (wall) {"
PAY = "adjustPlayerLifeLevel(oldRow, oldCol);"
ALIVE = "boolean alive = playerAlive(oldRow, oldCol);"
ONTO = "playerLoses = true; // Onto the troll."
LEAVE = "overwritePositionWithEmpty(oldRow, oldCol);\n            playerLoses"
TAKE = "overwritePosition(oldRow, oldCol, row, col);"
WIN = "playerWins = true;"
TURN = "// The troll's turn."
CAUGHT = "playerLoses = true; // Caught."
STEP = "overwritePosition(curTrollRow, curTrollCol, next[0], next[1]);"
OVER = "// The round is over."
TIE = "boolean rowOnATie = false;"
BY_ROW = "tie ? rowOnATie : Math.abs(down) > Math.abs(right);"
CHOOSE = "if (byRow) return"
FOUND = "return row == ROWS - 1 && col == COLS - 1;"
POINTS = "return treasure.getLifePoints();"
RESET = "gameBoard = initBoard(ROWS, COLS, rand); // Again."
MEMBERS = "private GamePiece treasure;"
MOVES = {"u": "row--;", "d": "row++;", "l": "col--;", "r": "col++;"}
WRAP = "{ row = (row + ROWS) % ROWS; col = (col + COLS) % COLS; } else "
SEEDED = "rand = new Random(seed);"
DEAL = "gameBoard = initBoard(ROWS, COLS, rand);"
KEEP_SEED = [(MEMBERS, f"{MEMBERS} int seed;"), (SEEDED, f"{SEEDED} this.seed = seed;")]


def before(anchor, text):
    return anchor, f"{text} {anchor}"


def after(anchor, text):
    return anchor, f"{text} {anchor}" if "//" in anchor else f"{anchor} {text}"


def key(move):
    return f'direction.equals("{move}")'


def swap(first, second):
    return [(MOVES[first], "@"), (MOVES[second], MOVES[first]), ("@", MOVES[second])]


LEGAL = {
    "initBoard reads the members that were just set to 0": [("board[0][0] = new Player", "board[curPlayerRow][curPlayerCol] = new Player")],
    "correct": [],
    "row on a tie": [(TIE, "boolean rowOnATie = true;")],
    "ties by the square": [(TIE, "boolean rowOnATie = trollRow % 2 == 0;")],
    "ties by the direction": [(TIE, "boolean rowOnATie = down > 0;")],
    "ties by the generator": [(TIE, "boolean rowOnATie = rand.nextBoolean();")],
    "ties by Math.random": [(TIE, "boolean rowOnATie = Math.random() < 0.5;")],
    "ties by numbers that no seed controls": [
        (TIE, "boolean rowOnATie = java.util.concurrent.ThreadLocalRandom.current().nextBoolean();")
    ],
    "draws only the column again": [
        (AGAIN, f"while (false); while (curTrollRow == 7 && curTrollCol == 9) {COL}")
    ],
    "moves the troll off the treasure": [
        (AGAIN, "while (false); if (curTrollRow == 7 && curTrollCol == 9) curTrollRow--;")
    ],
    "extra draws in a reset": [before(RESET, "rand.nextInt(3); rand.nextDouble();")],
    "rests when the player hits a wall": [before(TURN, "if (wall) return;")],
    "rests when the player is dead": [before(TURN, "if (!alive) return;")],
    "rests as soon as life is gone": [before(TURN, "if (!playerAlive(row, col)) return;")],
    "dying loses at once": [
        before(TURN, "if (!playerWins && !playerAlive(row, col)) { playerLoses = true; return; }")
    ],
    "a dead player's move loses": [after(ALIVE, "if (!alive) { playerLoses = true; return; }")],
    "dying takes the player off the board": [
        before(
            OVER,
            "if (!playerWins && !playerLoses && !playerAlive(row, col)) { playerLoses = true; overwritePositionWithEmpty(row, col); }",
        )
    ],
    "tramples the treasure": [("instanceof EmptyPiece", "== null")],
    "prints": [after(ALIVE, 'System.out.println("@answers 9"); System.err.println(direction);')],
    "waits": [after(ALIVE, "try { Thread.sleep(500); } catch (InterruptedException e) {}")],
    "waits through TimeUnit": [after(ALIVE, "try { java.util.concurrent.TimeUnit.SECONDS.sleep(1); } catch (InterruptedException e) {}")],
    "waits through currentThread": [after(ALIVE, "try { Thread.currentThread().sleep(500); } catch (InterruptedException e) {}")],
    "a second Random": [before("private Random rand;", "private Random spare = new Random(5);")],
    "a second 2D array": [before("private Random rand;", "private GamePiece[][] spare = new GamePiece[2][2];")],
    "draws row 7 and column 9 again separately": [(ROW, f"do {ROW} while (curTrollRow == 7);"), (COL, f"do {COL} while (curTrollCol == 9);")],
    "keeps a reference to the Player": [
        after(MEMBERS, "private GamePiece hero;"),
        ("board[0][0] = new Player", "board[0][0] = hero = new Player"),
        ("= playerAlive(oldRow, oldCol)", "= hero.isAlive()"),
        (PAY, "hero.updateLifePoints(PLAYER_POINTS_DEC); // Paid.\n"),
    ],
    "makes a new Player on each move": [("gameBoard[row][col].updateLifePoints(", "gameBoard[row][col] = new Player(gameBoard[row][col].getLifePoints() + ")],
    "counts moves in a static": [
        after(MEMBERS, "private static int count;"),
        before("treasure = new Treasure", "count = 0;"),
        ("= playerAlive(oldRow, oldCol)", "= count < 16"),
        (PAY, "count++;"),
    ],
    "only a loss stops a dead player": [
        ("= playerAlive(oldRow, oldCol)", "= !playerLoses"),
        before(TURN, "if (!playerWins && !playerAlive(row, col)) { playerLoses = true; return; }"),
    ],
    "renames the life field": [("lifePoints", "health")],
    "keeps the life in a double": [("private int lifePoints", "private double lifePoints"), ("int getLifePoints", "double getLifePoints"), ("return treasure.get", "return (int) treasure.get")],
    "loses if both reach the treasure": [("if (playerWins) return;", "playerWins = false;")],
    "works out its results": [("return playerWins;", "return curPlayerRow == 7 && curPlayerCol == 9 && !playerLoses;")],
    "keeps the player's square in members of its own": [
        after(MEMBERS, "private int myRow, myCol;"),
        ("= curPlayerRow;", "= myRow;"), ("= curPlayerCol;", "= myCol;"),
        ("curPlayerRow = row;", "myRow = row;"), ("curPlayerCol = col;", "myCol = col;"),
        before("treasure = new Treasure", "myRow = myCol = 0;"),
    ],
}  # fmt: skip

MISTAKES = {
    # Those of faulty_troll.py.
    "deals the column first": ("seed", [(ROW, "@"), (COL, ROW), ("@", COL)]),
    "deals from row and column 0": (
        "seed helpers helpers",
        [
            ("1 + rand.nextInt(numRows - 1)", "rand.nextInt(numRows)"),
            ("1 + rand.nextInt(numCols - 1)", "rand.nextInt(numCols)"),
            ("} while (curTrollRow", "} while (curTrollRow + curTrollCol == 0 || curTrollRow"),
        ],
    ),
    "never deals the last row": ("seed", [("numRows - 1", "numRows - 2")]),
    "never deals the last column": ("seed", [("numCols - 1", "numCols - 2")]),
    "up and down are swapped": ("move", swap("u", "d")),
    "left and right are swapped": ("move", swap("l", "r")),
    **{
        f"ignores {move}": ("move", [(step, ";")])
        for move, step in MOVES.items()
    },
    "the board wraps around": ("wall", [before(AT_WALL, f"if (wall) {WRAP}")]),
    **{f"wraps at wall {m}": ("wall", [before(AT_WALL, f"if ({key(m)}) {WRAP}")]) for m in MOVES},
    **{f"crashes at wall {m}": ("wall", [(AT_WALL, f"if (wall && !{key(m)}) {{")]) for m in MOVES},
    **{f"wall {m} loses": ("caught", [after(PAY, f"playerLoses |= wall && {key(m)};")]) for m in MOVES},
    "stops short of the last row": ("move win?", [("row >= ROWS", "row >= ROWS - 1")]),
    "stops short of the last column": ("move win?", [("col >= COLS", "col >= COLS - 1")]),
    "hitting a wall is free": ("life", [before(PAY, "if (!wall)")]),
    "hitting a wall costs double": ("life", [after(PAY, f"if (wall) {PAY}")]),
    "a dead player moves": ("life", [("if (alive) {", "{")]),
    "alive at 0": (
        "life helpers",
        [
            ("gameBoard[row][col].isAlive()", "gameBoard[row][col].getLifePoints() >= 0"),
            ("if (isAlive()) {", "{"),
        ],
    ),
    "starts with 150": ("life", [("= 160", "= 150")]),
    "aims at the old square": (
        "chase",
        [("Coordinates(row, col, cur", "Coordinates(oldRow, oldCol, cur")],
    ),
    "closes the smaller distance": (
        "chase helpers",
        [(BY_ROW, "right == 0 || down != 0 && Math.abs(down) < Math.abs(right);")],
    ),
    "compares signed distances": ("chase helpers", [(BY_ROW, "down < right;")]),
    "always closes rows first": ("chase helpers", [(BY_ROW, "down != 0;")]),
    "always closes columns first": ("chase helpers", [(BY_ROW, "right == 0;")]),
    "steps diagonally": (
        "chase helpers",
        [("signum(down), trollCol}", "signum(down), trollCol + Integer.signum(right)}"), (BY_ROW, "true;")],
    ),
    "stands still on a tie": (
        "chase helpers",
        [before(CHOOSE, "if (tie) return new int[] {trollRow, trollCol};")],
    ),
    "never goes down": ("chase helpers", [("Integer.signum(down)", "Math.min(0, Integer.signum(down))")]),
    "never goes right": ("chase helpers", [("Integer.signum(right)", "Math.min(0, Integer.signum(right))")]),
    "leaves a trail": (
        "board",
        [(STEP, "gameBoard[next[0]][next[1]] = gameBoard[curTrollRow][curTrollCol];")],
    ),
    "stepping onto the troll is survived": ("onto-troll", [(ONTO, "")]),
    "the troll steps aside when stepped on": (
        "onto-troll",
        [(LEAVE, "swapPosition(oldRow, oldCol, row, col); playerLoses")],
    ),
    "the player is drawn over the troll": (
        "board",
        [
            (LEAVE, f"{TAKE} playerLoses"),
            before(OVER, "if (playerLoses) gameBoard[row][col] = new Player(0);"),
        ],
    ),
    "the troll swaps with its catch": (
        "board",
        [before(STEP, "if (playerLoses) swapPosition(curTrollRow, curTrollCol, row, col); else")],
    ),
    "being caught is survived": ("caught", [(CAUGHT, "")]),
    "being caught at a wall is survived": ("caught", [(CAUGHT, "playerLoses = !wall;")]),
    "next to the troll is caught": (
        "caught",
        [before(OVER, "playerLoses |= !playerWins && Math.abs(row - next[0]) + Math.abs(col - next[1]) == 1;")],
    ),
    "the treasure is swapped": ("board", [(TAKE, "swapPosition(oldRow, oldCol, row, col);")]),
    "the treasure hides the winner": ("board", [(TAKE, "overwritePositionWithEmpty(oldRow, oldCol);")]),
    "a win scores 0": ("points", [(POINTS, "return gameBoard[ROWS - 1][COLS - 1].getLifePoints();")]),
    "rests in the winning round": ("board", [before(TURN, "if (playerWins) return;")]),
    "a win needs life left": ("win", [(WIN, "playerWins = playerAlive(row, col);")]),
    "the last row wins": ("win helpers", [(FOUND, "return row == ROWS - 1;")]),
    "the last column wins": ("win helpers", [(FOUND, "return col == COLS - 1;")]),
    "the treasure's points add up": (
        "points",
        [after(MEMBERS, "int won;"), after(WIN, "won++;"), (POINTS, "return 500 * Math.max(1, won);")],
    ),
    "the treasure is empty after a win": (
        "points",
        [after(MEMBERS, "int won;"), after(WIN, "won++;"), (POINTS, "return won > 1 ? 0 : 500;")],
    ),
    "a reset keeps the position": ("reset", [("curPlayerRow = curPlayerCol = 0;", "")]),
    "a reset keeps the win": ("reset", [("playerWins = false;", "")]),
    "a reset keeps the loss": ("reset", [("playerLoses = false;", "")]),
    "a reset keeps the life": (
        "reset",
        [
            ("curPlayerRow = curPlayerCol = 0;", "GamePiece old = gameBoard[curPlayerRow][curPlayerCol]; curPlayerRow = curPlayerCol = 0;"),
            (RESET, f"{RESET}\n gameBoard[0][0] = new Player(old.getLifePoints());"),
        ],
    ),
    "a reset keeps the troll": (
        "reset",
        [
            (
                RESET,
                f"int r = curTrollRow, c = curTrollCol; {RESET}\n"
                "overwritePosition(curTrollRow, curTrollCol, r, c); curTrollRow = r; curTrollCol = c;",
            )
        ],
    ),
    "a reset seeds a new generator": ("reset", [*KEEP_SEED, before(RESET, "rand = new Random(this.seed);")]),
    "a reset makes another generator": ("reset", [*KEEP_SEED, before(RESET, "rand = new Random(this.seed + 1);")]),
    # Those seen in students' solutions.
    "the troll shows as t": ("pieces", [('"T"', '"t"')]),
    "the last board is not updated": ("board", [(CAUGHT, "playerLoses = true; return;"), (LEAVE, "playerLoses")]),
    "never awards points": ("points", [(POINTS, "return 0;")]),
    "swapPosition does not swap": (
        "helpers",
        [("gameBoard[curRow][curCol] = gameBoard[newRow][newCol];", "gameBoard[curRow][curCol] = new EmptyPiece();")],
    ),
    "the winning move loses too": ("win", [after(WIN, "playerLoses = !playerAlive(row, col);")]),
    "deals the troll onto the treasure": ("deal-treasure", [(AGAIN, "while (false);")]),
    # Others.
    "a wrong type": ("pieces", [('return "Treasure"', 'return "treasure"')]),
    "a renamed helper": ("helpers", [("playerFoundTreasure", "foundTreasure")]),
    "ignores the seed": ("seed", [(SEEDED, "rand = new Random();")]),
    "forgets the unseeded board": (
        "deal",
        [("new Random();\n        gameBoard = initBoard(ROWS, COLS, rand);", "new Random();")],
    ),
    "a reset makes an unseeded generator": ("reset", [before(RESET, "rand = new Random();")]),
    "a reset keeps a count of moves": (
        "reset",
        [after(MEMBERS, "int moves;"), ("if (alive) {", "if (alive && moves++ < 16) {")],
    ),
    "150 points, and dying loses": (
        "life",
        [("= 160", "= 150"), *LEGAL["dying loses at once"]],
    ),
    "pays before it checks for life": ("life", [(PAY, ""), before(ALIVE, PAY)]),
    "lets nobody by, and a win loses too": ("win", [*LEGAL["ties by the direction"], after(WIN, "playerLoses = true;")]),
    "the troll flees": ("chase caught? helpers", [("+ Integer.signum", "- Integer.signum")]),
    "cannot leave one square": ("move", [(MOVES["l"], f"if (row != 4 || col != 3) {MOVES['l']}")]),
    "the troll trips on one square": (
        "chase",
        [before(CHOOSE, "if (trollRow == 5 && trollCol == 7 && !tie) byRow = !byRow;")],
    ),
    "a wall erases the player": ("board", [before(TURN, "if (wall) overwritePositionWithEmpty(row, col);")]),
    "recurses at a wall": ("wall", [before(AT_WALL, "if (wall) movePlayer(direction);")]),
    "never stores the troll's row": ("board", [("curTrollRow = next[0];", "")]),
    "clears the troll's square after the deal": ("deal", [(f"{SEEDED}\n        {DEAL}", f"{SEEDED} {DEAL} curTrollRow = 0;")]),
    "going up costs double": ("life", [after(PAY, f"if ({key('u')} && !wall) {PAY}")]),
    "the Player forgets its points": ("life", [("public Player(int initPoints) { super(initPoints); }", "public Player(int initPoints) {}")]),
    "static flags": ("deal", [("private boolean playerWins,", "private static boolean playerWins,")]),
    "playerWins is a stub": ("win", [("return playerWins;", "return true;")]),
    "playerLoses is a stub": ("caught", [("return playerLoses;", "return true;")]),
    "initBoard ignores its rand": ("helpers", [("Row(rand, rows)", "Row(this.rand, rows)"), ("Col(rand, cols)", "Col(this.rand, cols)")]),
    "playerAlive ignores its square": ("helpers", [("gameBoard[row][col].isAlive()", "gameBoard[curPlayerRow][curPlayerCol].isAlive()")]),
    "draws a row that is out of range": ("deal seed helpers", [("nextInt(numRows - 1)", "nextInt(numRows)")]),
    "compares directions with ==": ("move", [(key(move), f'direction == "{move}"') for move in MOVES]),
    "pieces with other names": ("pieces", [(f"{word} {name}{end}", f"{word} {name}Piece{end}") for name in ("Player", "Troll", "Treasure") for word, end in (("public class", " "), ("new", "("))] + [("public class", "class"), ("public Player(", "PlayerPiece("), ("public Treasure(", "TreasurePiece(")]),
    "renames the board": ("helpers?", [("gameBoard", "squares")]),
    "a static initializer throws": (
        "deal helpers? deal-treasure? seed? move? wall? life? chase? caught? onto-troll? win? points? board? reset?",
        [after(MEMBERS, "static int ratio = ROWS / (COLS - COLS);")],
    ),
    "the troll's step always crashes": ("chase", [(STEP, STEP.replace("[1]", "[2]"))]),
    "the last board crashes": ("board", [(TAKE, f"{WIN} overwritePosition(oldRow, oldCol, col, col);")]),
    "shows the player on the diagonal": ("board", [("swapPosition(oldRow, oldCol, row, col);", "swapPosition(oldRow, oldCol, row, row);")]),
    "pays for moves that it never makes": ("move wall? onto-troll? win? board?", [(move, ";") for move in MOVES.values()]),
    "leaves null behind": ("board helpers helpers", [("{ gameBoard[row][col] = new EmptyPiece(); }", "{ gameBoard[row][col] = null; }")]),
    "never fills the board": ("deal helpers", [("board[row][col] = new EmptyPiece();", "")]),
    "opens a dialog on a loss": ("caught", [(CAUGHT, f'javax.swing.JOptionPane.showMessageDialog(null, "Lost"); {CAUGHT}')]),
    "exits on a loss": ("caught", [(CAUGHT, "System.exit(0);")]),
}  # fmt: skip

LOOPS = {
    "loops at one wall": ("wall", [before(AT_WALL, "while (row < 0) {}")]),
    "loops on one square": ("move", [before(AT_WALL, "while (row == 3 && col == 2 && oldCol == 3) {}")]),
    "loops on the treasure's square": ("deal-treasure", [(AGAIN, f"while (false); {AGAIN}")]),
}  # fmt: skip


def edited(*edit_lists):
    """The text of each file, after the edits. ValueError if one finds nothing to change."""
    files = dict(CORRECT)
    for old, new in (edit for edits in edit_lists for edit in edits):
        if not any(old in text for text in files.values()):
            raise ValueError(f"no file holds {old!r}")
        files = {name: text.replace(old, new) for name, text in files.items()}
    return files


def in_python(*edits):
    text = solution("python")["troll_game.py"]
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return {"troll_game.py": text}


# The three pieces alone: 8 points, and quick to grade.
PIECES_ONLY = {"troll_game.py": in_python()["troll_game.py"].split("class TrollGame")[0]}
