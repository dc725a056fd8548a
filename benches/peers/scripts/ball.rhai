const WIDTH = 63.0;
const FLOOR = 47.0;

fn tick() {
    this.vy += this.gravity;
    this.x += this.vx;
    this.y += this.vy;
    if this.x < 0.0 || this.x > WIDTH {
        this.vx = -this.vx;
    }
    if this.y > FLOOR {
        this.y = FLOOR;
        this.vy = -this.vy * this.bounce;
    }
}
