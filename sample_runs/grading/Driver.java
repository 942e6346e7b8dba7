import java.util.Arrays;
import java.util.Scanner;

/**
 * Plays a submission's TrollGame in the course's format, through its public methods alone.
 *
 * <p>Usage: java Driver --seed N
 */
public class Driver {
    private static final Scanner INPUT = new Scanner(System.in);
    private static final String MOVE = "Enter your move: u, d, r, l.";
    private static final String AGAIN = "Enter Y to play again, X to quit.";

    public static void main(String[] args) {
        int at = Arrays.asList(args).indexOf("--seed") + 1;
        if (at == 0 || at == args.length || !args[at].matches("-?[0-9]{1,9}")) {
            System.err.println("usage: java Driver --seed N, where N has at most nine digits");
            System.exit(2);
        }
        TrollGame game = new TrollGame(Integer.parseInt(args[at]));
        int games = 0;
        int wins = 0;
        int points = 0;
        System.out.println("Welcome to the Troll Game.");
        while (play(game)) {
            games++;
            boolean lost = game.playerLoses(); // The course's driver asks this first.
            if (!lost) {
                wins++;
                points += game.getTreasurePoints();
            }
            System.out.println(lost ? "Player loses!" : "Player wins!");
            System.out.println("Total games played: " + games + ", player wins: " + wins
                    + " player points: " + points);
            if (ask(AGAIN, "y").equals("x")) {
                break;
            }
            game.resetGame();
        }
        System.out.println("Thanks for playing!");
    }

    /** Plays one game. Returns false if the player leaves before it is decided. */
    private static boolean play(TrollGame game) {
        System.out.println(game.getGameStr());
        while (true) {
            String move = ask(MOVE, "u", "d", "l", "r");
            if (move.equals("x")) {
                return false;
            }
            game.movePlayer(move);
            System.out.println(game.getGameStr());
            if (game.playerLoses() || game.playerWins()) {
                return true;
            }
            System.out.println("continue...");
        }
    }

    /** Prompts until one of the choices or x is typed. The end of the input counts as x. */
    private static String ask(String prompt, String... choices) {
        while (true) {
            System.out.println(prompt);
            String answer = INPUT.hasNext() ? INPUT.next().toLowerCase() : "x";
            if (answer.equals("x") || Arrays.asList(choices).contains(answer)) {
                return answer;
            }
        }
    }
}
