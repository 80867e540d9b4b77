import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** A broad phase to improve on. Grade it with: broadscope grade -- java BroadPhase.java */
public final class BroadPhase {
  record Box(int id, double x, double y, double width, double height) {}

  /** Returns the ids of every two boxes that may overlap. */
  static List<List<Integer>> candidates(Box[] boxes) {
    List<List<Integer>> pairs = new ArrayList<>();
    for (int i = 0; i < boxes.length; i++) {
      for (int j = i + 1; j < boxes.length; j++) {
        Box a = boxes[i];
        Box b = boxes[j];
        if (a.x < b.x + b.width && b.x < a.x + a.width
            && a.y < b.y + b.height && b.y < a.y + a.height) {
          pairs.add(List.of(a.id, b.id));
        }
      }
    }
    return pairs;
  }

  /** Answers each line, which is one frame. Print anything else to System.err. */
  public static void main(String[] arguments) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      // After the key "objects", the line has only numbers, brackets and commas.
      String objects = line.substring(line.indexOf('[', line.indexOf("objects")));
      StringTokenizer numbers = new StringTokenizer(objects, "[], }");
      Box[] boxes = new Box[numbers.countTokens() / 5];
      for (int i = 0; i < boxes.length; i++) {
        int id = (int) next(numbers);
        boxes[i] = new Box(id, next(numbers), next(numbers), next(numbers), next(numbers));
      }
      System.out.println("{\"candidates\": " + candidates(boxes) + "}");
    }
  }

  private static double next(StringTokenizer numbers) {
    return Double.parseDouble(numbers.nextToken());
  }
}
