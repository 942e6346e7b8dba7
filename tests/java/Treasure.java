public class Treasure extends GamePiece {
    public Treasure(int initPoints) { super(initPoints); }

    public String show() { return "$"; }
}
