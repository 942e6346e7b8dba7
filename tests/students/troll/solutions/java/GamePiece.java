/** A piece and its life points. */
public abstract class GamePiece {
    private int lifePoints;

    public GamePiece() { this(0); }

    public GamePiece(int initPoints) { lifePoints = initPoints; }

    public void updateLifePoints(double amount) {
        if (isAlive()) {
            lifePoints += amount;
        }
    }

    public int getLifePoints() { return lifePoints; }

    public boolean isAlive() { return lifePoints > 0; }

    public abstract String getType();

    public abstract String show();
}
