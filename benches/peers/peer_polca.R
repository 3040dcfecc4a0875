# usage: Rscript peer_polca.R CSV K STARTS THREADS [MAX_ITER [TOL]]
# Every column is an item, except a covariate named PARTY;
# empty cells stay in as missing. Prints one JSON line.
# poLCA has no threads, so THREADS is ignored. Defaults: MAX_ITER 1000, TOL 1e-10 on the
# total log-likelihood. poLCA() tabulates response patterns after fitting and cannot be
# told not to; that time is measured and taken out of `seconds`.
suppressMessages(library(poLCA))
args <- commandArgs(TRUE)
if (length(args) < 4) stop("usage: peer_polca.R CSV K STARTS THREADS [MAX_ITER [TOL]]")
K <- as.integer(args[2])
starts <- as.integer(args[3])
max_iter <- if (length(args) > 4) as.integer(args[5]) else 1000
tol <- if (length(args) > 5) as.numeric(args[6]) else 1e-10
data <- read.csv(args[1], na.strings = "")
items <- setdiff(names(data), "PARTY")
data[items] <- lapply(data[items], function(v) as.integer(factor(v)))
model <- as.formula(sprintf("cbind(%s) ~ %s", toString(items), if (is.null(data$PARTY)) "1" else "PARTY"))

# Hooks: count E steps over all starts; stop the clock when the tabulation begins.
steps <- 0
end <- NULL
hook <- function(name, f) {
  invisible(capture.output(suppressMessages(
    trace(name, as.call(list(f)), print = FALSE, where = asNamespace("poLCA")))))
}
hook("poLCA.postClass.C", function() steps <<- steps + 1)
hook("poLCA.compress", function() {
  end <<- proc.time()
  found <<- get("ret", sys.frame(which(vapply(sys.calls(), function(x) identical(x[[1]], quote(poLCA)), NA))))
  signalCondition(structure(class = c("fitted", "condition"), list()))
})

set.seed(1)
begin <- proc.time()
fit <- tryCatch(
  poLCA(model, data, K, maxiter = max_iter, tol = tol, nrep = starts,
        na.rm = FALSE, calc.se = FALSE, verbose = FALSE),
  fitted = function(e) found)
used <- (if (is.null(end)) proc.time() else end) - begin
cat(sprintf(paste0('{"peer":"poLCA %s","seconds":%.3f,"cpu_seconds":%.3f,"loglik":%.6f,',
                   '"iterations":%d,"total_iterations":%d,"starts":%d,"threads":1}\n'),
            packageVersion("poLCA"), used[[3]], used[[1]] + used[[2]], fit$llik,
            as.integer(fit$numiter), as.integer(steps), starts))
