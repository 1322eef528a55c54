// Nanoseconds since 1970 to the Gregorian year, month and day. After the first
// division everything fits 32 bits, which the range analysis finds by itself.
//
//   elemops-runner examples/civil_date.mlir \
//     --input 'dense<[-1, 951782400000000000]> : tensor<2xi64>'

func.func @civil_date(%ns: tensor<?xi64>)
    -> (tensor<?xi16>, tensor<?xi8>, tensor<?xi8>) {
  %c1 = elemops.constant dense<1> : tensor<i64>
  %c2 = elemops.constant dense<2> : tensor<i64>
  %c4 = elemops.constant dense<4> : tensor<i64>
  %c5 = elemops.constant dense<5> : tensor<i64>
  %c10 = elemops.constant dense<10> : tensor<i64>
  %c12 = elemops.constant dense<12> : tensor<i64>
  %c100 = elemops.constant dense<100> : tensor<i64>
  %c153 = elemops.constant dense<153> : tensor<i64>
  %c365 = elemops.constant dense<365> : tensor<i64>
  %c400 = elemops.constant dense<400> : tensor<i64>
  %ns_per_day = elemops.constant dense<86400000000000> : tensor<i64>
  %epoch = elemops.constant dense<719468> : tensor<i64>
  %per_4_years = elemops.constant dense<1460> : tensor<i64>
  %per_century = elemops.constant dense<36524> : tensor<i64>
  %last_of_era = elemops.constant dense<146096> : tensor<i64>
  %per_era = elemops.constant dense<146097> : tensor<i64>

  // Count from 1 March of year 0, so that a leap day ends its year. The
  // calendar repeats after an era of 400 years.
  %since_1970 = elemops.floordiv %ns, %ns_per_day
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %days = elemops.add %since_1970, %epoch
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %era, %day_of_era = elemops.divmod %days, %per_era
      : (tensor<?xi64>, tensor<i64>) -> (tensor<?xi64>, tensor<?xi64>)

  // Without the leap days, every year has 365.
  %leaps = elemops.floordiv %day_of_era, %per_4_years
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %skipped = elemops.floordiv %day_of_era, %per_century
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %restored = elemops.floordiv %day_of_era, %last_of_era
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %plain0 = elemops.sub %day_of_era, %leaps : tensor<?xi64>
  %plain1 = elemops.add %plain0, %skipped : tensor<?xi64>
  %plain = elemops.sub %plain1, %restored : tensor<?xi64>
  %year_of_era = elemops.floordiv %plain, %c365
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>

  %common_days = elemops.mul %year_of_era, %c365
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %leap_years = elemops.floordiv %year_of_era, %c4
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %centuries = elemops.floordiv %year_of_era, %c100
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %leap_days = elemops.sub %leap_years, %centuries : tensor<?xi64>
  %year_start = elemops.add %common_days, %leap_days : tensor<?xi64>
  %day_of_year = elemops.sub %day_of_era, %year_start : tensor<?xi64>

  // From March on, every five months have 153 days.
  %fifths = elemops.mul %day_of_year, %c5
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %rounded = elemops.add %fifths, %c2
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %from_march, %fifths_of_month = elemops.divmod %rounded, %c153
      : (tensor<?xi64>, tensor<i64>) -> (tensor<?xi64>, tensor<?xi64>)
  %day0 = elemops.floordiv %fifths_of_month, %c5
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %day1 = elemops.add %day0, %c1 : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %from_january = elemops.add %from_march, %c2
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %month0 = elemops.remainder %from_january, %c12
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %month1 = elemops.add %month0, %c1
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %era_start = elemops.mul %era, %c400
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %march_year = elemops.add %era_start, %year_of_era : tensor<?xi64>
  %carry = elemops.floordiv %from_march, %c10
      : (tensor<?xi64>, tensor<i64>) -> tensor<?xi64>
  %year1 = elemops.add %march_year, %carry : tensor<?xi64>

  %year = elemops.cast %year1 : (tensor<?xi64>) -> tensor<?xi16>
  %month = elemops.cast %month1 : (tensor<?xi64>) -> tensor<?xi8>
  %day = elemops.cast %day1 : (tensor<?xi64>) -> tensor<?xi8>
  return %year, %month, %day : tensor<?xi16>, tensor<?xi8>, tensor<?xi8>
}
