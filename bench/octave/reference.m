function reference(folder, name, limits, method)
% Prints one case's base loss and critical loading as JSON. `limits` is 'off' or 'one_way'.
% `method` is 'runcpf', MATPOWER's continuation, or 'bisection', the check that settles differences,
% or 'outages', which gives the median loading of runcpf over the single outages.
  addpath(fullfile(folder, {'lib', 'data', 'mips/lib', 'mp-opt-model/lib', 'mptest/lib'}){:});
  warning('off', 'all');
  define_constants;
  base = loadcase(name);
  % The slack bus has no reactive limit.
  slack = ismember(base.gen(:, GEN_BUS), base.bus(base.bus(:, BUS_TYPE) == REF, BUS_I));
  base.gen(slack, QMAX) = Inf;
  base.gen(slack, QMIN) = -Inf;
  options = mpoption('verbose', 0, 'out.all', 0, 'pf.nr.max_it', 30, 'exp.use_legacy_core', 1);
  if strcmp(method, 'bisection')
    options = tightest(base, options);
  end
  solved = runpf(base, options);
  found = struct('loss', NaN, 'lambda', NaN, 'note', '');
  if solved.success
    found.loss = sum(solved.branch(:, PF) + solved.branch(:, PT));
  end
  started = tic;
  try
    if strcmp(method, 'bisection')
      found.lambda = bisection(ext2int(base), strcmp(limits, 'one_way'), options);
    elseif strcmp(method, 'outages')
      found.lambda = outages(base, strcmp(limits, 'one_way'), options);
    else
      [found.lambda, found.note] = continuation(base, strcmp(limits, 'one_way'), options);
    end
  catch failure
    found.note = failure.message;
  end
  found.seconds = toc(started);
  printf('\n%s\n', jsonencode(found));
end

function [lambda, note] = continuation(base, limited, options)
  define_constants;
  target = base;
  target.bus(:, [PD QD]) *= 2;
  target.gen(:, PG) *= 2;
  options = mpoption(options, 'cpf.stop_at', 'NOSE', 'cpf.enforce_q_lims', limited, ...
                     'cpf.adapt_step', 1, 'cpf.step_max', 1, 'cpf.q_lims_tol', 1e-4);
  traced = runcpf(base, target, options);
  lambda = NaN;
  note = traced.cpf.done_msg;
  if isfield(traced.cpf, 'max_lam')
    lambda = 1 + traced.cpf.max_lam;
  end
end

function lambda = outages(base, limited, options)
% Those that cut a bus off or take the slack bus's generator are not traced.
  define_constants;
  lambdas = [];
  for index = 1:rows(base.branch) + rows(base.gen)
    lost = base;
    if index <= rows(base.branch)
      lost.branch(index, BR_STATUS) = 0;
    else
      lost.gen(index - rows(base.branch), GEN_STATUS) = 0;
    end
    [islands, isolated] = find_islands(lost);
    has_slack = any(lost.gen(:, GEN_STATUS) & isinf(lost.gen(:, QMAX)));
    if numel(islands) == 1 && isempty(isolated) && has_slack
      lambdas(end + 1) = continuation(lost, limited, options);
    end
  end
  lambda = median(lambdas(~isnan(lambdas)));
end

function options = tightest(base, options)
% Ten times the least tolerance that the case solves to. Rounding sets it where an impedance is tiny.
  for tolerance = 10 .^ (-12:-7)
    if runpf(base, mpoption(options, 'pf.tol', tolerance)).success
      break;
    end
  end
  options = mpoption(options, 'pf.tol', 10 * tolerance);
end
