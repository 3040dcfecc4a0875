# usage: Rscript peer_mclust_default.R CSV
# mclust on the models of Latentable's default job, for the file's numeric columns. Prints one line of JSON.
suppressMessages(library(mclust))
numbers <- Filter(is.numeric, read.csv(commandArgs(TRUE)[1]))
seconds <- system.time(fit <- Mclust(numbers, G = 1:6, modelNames = c("EEI", "VVI", "EEE", "VVV"), verbose = FALSE))[[3]]
cat(sprintf('{"peer":"mclust %s","seconds":%.3f,"bic":%.3f}\n', packageVersion("mclust"), seconds, -fit$bic))
