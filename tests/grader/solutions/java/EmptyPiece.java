public class EmptyPiece extends GamePiece {
    public String getType() { return "Empty"; }

    public String show() { return " "; }
}
