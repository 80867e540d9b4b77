// A broad phase to improve on. Grade it with:
//   c++ -O2 broad_phase.cpp -o broad_phase && broadscope grade -- ./broad_phase
#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

struct Box {
    int id = 0;
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
};

/// Returns the ids of every two boxes that may overlap.
static std::vector<std::pair<int, int>> candidates(const std::vector<Box>& boxes)
{
    std::vector<std::pair<int, int>> pairs;
    for (auto a = boxes.begin(); a != boxes.end(); ++a) {
        for (auto b = a + 1; b != boxes.end(); ++b) {
            if (a->x < b->x + b->width && b->x < a->x + a->width && a->y < b->y + b->height && b->y < a->y + a->height)
                pairs.emplace_back(a->id, b->id);
        }
    }
    return pairs;
}

// Each line is one frame. Print anything else to std::cerr.
int main()
{
    for (std::string line; std::getline(std::cin, line);) {
        // After the key "objects", the line has only numbers, brackets and commas.
        line.erase(0, line.find('[', line.find("objects")));
        std::replace_if(
            line.begin(), line.end(), [](char letter) { return letter == '[' || letter == ']' || letter == ','; }, ' ');
        std::istringstream numbers(line);
        std::vector<Box> boxes;
        for (Box box; numbers >> box.id >> box.x >> box.y >> box.width >> box.height;) boxes.push_back(box);

        const char* comma = "";
        std::cout << R"({"candidates": [)";
        for (const auto& [a, b] : candidates(boxes))
            std::cout << std::exchange(comma, ",") << '[' << a << ',' << b << ']';
        std::cout << "]}" << std::endl;
    }
}
