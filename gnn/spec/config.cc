#include "gnn/spec/config.h"

namespace augbench {

void ModelConfig::Bind(OptionBinder& binder) {
  binder.Bind("layers", layers, "rounds of message passing", 1, 64);
  binder.Bind("hidden", hidden, "width of the hidden layers", 1, 8192);
  binder.Bind("dropout", dropout, "dropout rate after each hidden layer", 0, 0.999);
  binder.Bind("input_dropout", input_dropout, "dropout rate on the features", 0, 0.999);
  binder.BindEnum("decay_on", decay_on, "which parameters decay", {"all", "first_layer"});
}

void TrainConfig::Bind(OptionBinder& binder) {
  binder.Bind("epochs", epochs, "passes over the training examples, each followed by validation", 1,
              1e7);
  binder.BindEnum("optimizer", optimizer, "the update rule", {"adam", "nadam", "rmsprop"});
  binder.Bind("lr", lr, "the learning rate");
  binder.Bind("weight_decay", weight_decay, "L2 penalty, added to the gradient");
  binder.Bind("patience", patience,
              "early stopping after this many epochs without a better validation score, checked "
              "every 25 in full-batch training; 0 never stops",
              0, 1e7);
  binder.BindEnum("tie_break", tie_break,
                  "of epochs with the same validation score, keep that with the lowest validation "
                  "loss, or the first, which is the default in the papers' protocols",
                  {"loss", "first"}, /*implicit_choice=*/"first");
  binder.BindEnum("class_weight", class_weight,
                  "balanced weights each example by its class's inverse frequency; auto does so "
                  "under every metric but accuracy",
                  {"auto", "none", "balanced"}, /*implicit_choice=*/"auto");
}

void MiniBatchConfig::Bind(OptionBinder& binder) {
  binder.Bind("batches", batches, "maximum steps in an epoch; 0 for all", 0, 1e9);
  binder.Bind("halve_lr_every", halve_lr_every,
              "epochs between halvings of the learning rate; 0 never halves", 0, 1e7);
  binder.Bind("clip_norm", clip_norm, "limit on the gradient's L2 norm; 0 for none");
  binder.Bind("clip_value", clip_value, "limit on each entry of the gradient; 0 for none");
}

}  // namespace augbench
