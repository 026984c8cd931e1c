// Stands in for a clear, on a driver whose own is slow.
out vec4 zero;

void main() {
    zero = vec4(0.0);
}
