#ifndef REPORTS_PLOTS_POINT_H_
#define REPORTS_PLOTS_POINT_H_

namespace augbench {

struct Point {
  double x = 0;
  double y = 0;
};

}  // namespace augbench

#endif  // REPORTS_PLOTS_POINT_H_
