public class Troll extends GamePiece {
    public String getType() { return "Troll"; }

    public String show() { return "T"; }
}
