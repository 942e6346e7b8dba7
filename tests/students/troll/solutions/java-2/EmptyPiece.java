public class EmptyPiece extends GamePiece {
    public EmptyPiece() { super(); }

    public String getType() { return "Empty"; }

    public String show() { return " "; }
}
