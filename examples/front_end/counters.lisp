; Makes 1,000 counters, and calls each twice.
(define (make-counter (step int)) (-> int)
  (let count 0
    (lambda () (set! count (+ count step)) count)))

(define (sum-up (n int) (total int)) int
  (if (= n 0)
      total
      (let next (make-counter n)
        (sum-up (- n 1) (+ total (next) (next))))))

(define (main) unit
  (print (sum-up 1000 0)))
