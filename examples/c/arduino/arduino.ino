// Rides a track back and forth. It sets two PWM pins from the position, as for a pair of mirrors or
// an oscilloscope, and prints the position for the Serial Plotter.
//
// In this folder, export the level before you build:  curveride export ../level.svg -o src
#include "src/level.h"

const uint8_t X_PIN = 5, Y_PIN = 6;
const unsigned long MILLISECONDS_A_STEP = 20;

cr_follower dot = cr_follower_new(LEVEL_PATROL_SPEED_FIXED, CR_PING_PONG);

void setup() { Serial.begin(115200); }

void loop() {
    cr_pose pose = cr_step(&dot, &level_patrol);
    int x = cr_pixel(pose.x), y = cr_pixel(pose.y);
    analogWrite(X_PIN, x);
    analogWrite(Y_PIN, y);
    Serial.print(x);
    Serial.print(' ');
    Serial.println(y);
    delay(MILLISECONDS_A_STEP);
}
